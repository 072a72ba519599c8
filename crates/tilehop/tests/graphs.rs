//! Reading boards from graph files.

use tilehop::{GraphFormat, Notation};

/// The cells' names, the edges, and the notes.
fn read(notation: Notation, text: &str) -> (String, Vec<(usize, usize)>, String) {
    let mut notation = notation.with_graph(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
    let notes = notation.take_notes().concat();
    let puzzle = notation.solved(None).unwrap();
    let names: Vec<String> = (0..puzzle.board().cells()).map(|cell| puzzle.board().cell_name(cell)).collect();
    (names.join("|"), puzzle.board().edges().collect(), notes)
}

/// A triangle with a tail.
const PAW: [(usize, usize); 4] = [(0, 1), (0, 2), (1, 2), (2, 3)];

#[test]
fn every_format_gives_the_same_graph() {
    let texts = [
        "\"\",\"from\",\"to\"\n\"1\",1,2\n\"2\",1,3\n\"3\",2,3\n\"4\",3,4",
        "\"from\" \"to\"\n\"1\" 1 2\n\"2\" 1 3\n\"3\" 2 3\n\"4\" 3 4",
        ",0,1\n0,5,6\n1,5,7\n2,6,7\n3,7,8",
        "0,1\na,b\na,c\nb,c\nc,d",
        "weight;label;target;source\n1;\"x\ny\";a;b\n1,0;;a;c\n1;;b;c\n;;c;d",
        "id,one,other\n0,a,b\n1,a,c\n2,b,c\n3,c,d",
        "node_a\tnode_b\nNew York\tBoston\nNew York\tWaco\nnode_a\tnode_b\nBoston\tWaco\nWaco\tAustin",
        "source,target\n1.0,2.0\n1.0,3.0\n2.0,3.0\n3.0,4.0",
        "1 2 1.0\n1 3 1.0\n2 3 1.0\n3 4 1.0",
        "a b 1\na c 1\nb c 1\nc d 1",
        "a b {'color': 'red'}\na c {}\nb c {'weight': 1.0}\nc d {}",
        "(0, 0) (0, 1) {}\n(0, 0) (1, 1) {}\n(0, 1) (1, 1) {}\n(1, 1) (2, 1) {}",
        "#write_multiline_adjlist\n0 2\n1 {}\n2 {}\n1 1\n2 {}\n2 1\n3 {}\n3 0",
        "4\n0 1\n0 2\n1 2\n2 3",
        "4\n4\n1 2\n1 3\n2 3\n3 4",
        "A-B\nA-C\nB-C\nC-D",
        "EdgeView([(0, 1), (0, 2), (1, 2), (2, 3)])",
        "1: 2 3\n2: 3\n3: [4]",
        "c a paw\np edge 4 4\ne 1 2\ne 1 3\ne 2 3\ne 3 4",
        "0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0",
        ",a,b,c,d\na,0.0,1.0,1.0,0.0\nb,1.0,0.0,1.0,0.0\nc,1.0,1.0,0.0,1.0\nd,0.0,0.0,1.0,0.0",
        "[[0 1 1 0]\n [1 0 1 0]\n [1 1 0 1]\n [0 0 1 0]]",
        "edges = [('a', 'b'), ('a', 'c'),\n    ('b', 'c'), ('c', 'd', {'weight': 1}),]",
        "{1: [2, 3], 2: [1, 3], 3: {4}}",
        r#"{"nodes": [{"id": [0, 0]}, {"id": 1}, {"id": 2}, {"id": 3}], "links": [{"source": 2, "target": 3},
            {"source": [0, 0], "target": 1}, {"source": [0, 0], "target": 2}, {"source": 1, "target": 2}]}"#,
        r#"<?xml version="1.0"?><graphml><key id="w" for="edge" attr.name="weight"/><graph>
            <edge source="a" target="b"><data key="w">1.0</data></edge><edge source="a" target="c"/>
            <edge source="b" target="c"/><edge source="c" target="d"/></graph></graphml>"#,
    ];
    for text in texts {
        assert_eq!(read(Notation::new(), text).1, PAW, "{text:?}");
    }
    for (format, text) in [
        (GraphFormat::Adjacency, "a b c\nb c\nc d\nd"),
        (GraphFormat::Adjacency, "[[1, 2], [0, 2], [0, 1, 3], [2]]"),
        (GraphFormat::Adjacency, "[[2, 3], [1, 3], [1, 2, 4], [3]]"),
        (GraphFormat::Edges, "2 3 1\n4 2 1\n3 4 1\n5 4 1"),
        (GraphFormat::Matrix, "4\n0 1 1 0\n1 0 1 0\n1 1 0 1\n0 0 1 0"),
    ] {
        assert_eq!(read(Notation::new().with_graph_format(format), text).1, PAW, "{text:?}");
    }
}

#[test]
fn names_stay_distinct_as_written() {
    for (text, names) in [
        ("\"1\",\"01\"\n\"01\",\" 1\"", "1|01| 1"),
        ("\"Ａ\" \"A\"\n\"A\" \"say \"\"A\"\"\"", "Ａ|A|say \"A\""),
        ("7 07 {}\n07 007 {}", "7|07|007"),
        ("0 00\n00 01", "0|00|01"),
        ("graph { 02 -- 2 -- 1 }", "02|2|1"),
        ("source,target\nRoom #1,C#\nC#,Room #2 # a comment", "Room #1|C#|Room #2"),
        ("source,target\nParis; TX,a|b", "Paris; TX|a|b"),
        ("09 10\n9 08", "8|9|10"),
        ("cafe\u{301} bar\ncafé pub", "café|bar|pub"),
    ] {
        assert_eq!(read(Notation::new(), text).0, names, "{text:?}");
    }
}

#[test]
fn what_is_left_out_gets_a_note() {
    for (text, said) in [
        ("My board\n0 1\n1 2", "`My board` is taken as a heading"),
        ("3 2\n0 1\n1 2", "count the cells and the edges"),
        ("source,target,road\na,b,x", "`road`"),
        ("source,target\na,b\nc,", "one end only"),
    ] {
        assert!(read(Notation::new(), text).2.contains(said), "{text:?}");
    }
}

#[test]
fn what_looks_wrong_is_refused_until_the_format_is_named() {
    for (text, said) in [
        ("4 5\n0 1\n1 2\n2 3", "it says 5 edges, but 3 follow"),
        ("left,right\na,b\nb,c\nc,d", "`left,right`"),
        ("0,1\n1,2\n2,3\n3,1", "header"),
        ("ant bee\nBee cat", "`bee` and `Bee`"),
        ("0 1\n1 2\nTotal 2", "`Total` stands among numbers"),
        ("0-1,1-2\n2-3,3-0", "edge"),
        ("c a\nb c\nlone", "`lone`"),
    ] {
        let message = Notation::new().with_graph(text).expect_err(text).to_string();
        assert!(message.contains(said) && message.contains("--graph-format edges"), "{text:?}: {message}");
        assert!(Notation::new().with_graph_format(GraphFormat::Edges).with_graph(text).is_ok(), "{text:?}");
    }
}

#[test]
fn weights_are_refused_in_every_format_unless_they_are_to_be_left_out() {
    let graphml = |key: &str, data: &str| {
        let edge =
            |ends: &str| format!(r#"<edge source="{}" target="{}">{data}</edge>"#, &ends[..1], &ends[1..]);
        let edges: String = ["12", "13", "23", "34"].map(edge).concat();
        format!(r#"<!DOCTYPE graphml SYSTEM "graphml.dtd"><graphml>{key}<graph>{edges}</graph></graphml>"#)
    };
    let key = |default: &str| format!(r#"<key id="w" for="edge" attr.name="weight">{default}</key>"#);
    for text in [
        "graph { 1 -- 2 [weight=5]; 1 -- 3; 2 -- 3 -- 4 }".into(),
        "graph { edge [weight=2]; 1 -- 2; 1 -- 3; 2 -- 3 -- 4 }".into(),
        "source,target,weight\n1,2,5\n1,3,1\n2,3,1\n3,4,1".into(),
        "1 2 {'weight': 2}\n1 3 {}\n2 3 {}\n3 4 {}".into(),
        "0 2 1 0\n2 0 1 0\n1 1 0 1\n0 0 1 0".into(),
        "p edge 4 4\ne 1 2 7\ne 1 3 7\ne 2 3 7\ne 3 4 7".into(),
        graphml(&key(""), r#"<data key="w">3</data>"#),
        graphml(&key("<default>3</default>"), ""),
    ] {
        let message = Notation::new().with_graph(&text).expect_err(&text).to_string();
        assert!(message.contains("--unweighted"), "{text}: {message}");
        assert_eq!(read(Notation::new().with_unweighted(true), &text).1, PAW, "{text}");
    }
    assert_eq!(read(Notation::new(), &graphml(&key("<default>1</default>"), "")).1, PAW);
}

#[test]
fn graph_files_number_their_cells() {
    let edges = |text: &str, position: &str| {
        let puzzle = Notation::new().with_graph(text).unwrap().puzzle(position, None).unwrap();
        puzzle.board().edges().collect::<Vec<_>>()
    };
    assert_eq!(edges("30 10 # a comment\n20 30\n", "1 2 0"), [(0, 2), (1, 2)]);
    assert_eq!(edges("c a\nb c\nd\n", "1 2 3 0"), [(0, 1), (0, 2)]);
    for text in [
        "4 2\n0 1\n2 3\n",
        "My board, made in 2026\n\n4 2\r0\t1\r2\t3",
        "sep=;\nEdges;\nSOURCE;Target\n\"0\";\"1\"\n;\n2;3\n;\n",
        "| from | to |\n|---|---|\n| New York | Boston |\n| Paris | Lyon |",
        "\"New York\" \"Boston\"\nc--d",
        "one end,other end\n０，１\n2-3",
        "0 1 {}\n2 3 {}",
        "(0, 1),\n2—3",
        "Source,Target,Label\n0,1,the first\n2,3,",
    ] {
        assert_eq!(edges(text, "1 2 3 0"), [(0, 1), (2, 3)], "{text:?}");
    }
    assert_eq!(edges("u v\nv w", "1 2 0"), [(0, 1), (1, 2)]);
    let error = Notation::new().with_graph("a b\nb c d\n").unwrap_err();
    assert_eq!(error.place().unwrap().line, 2);
}

#[test]
fn dot_gives_its_names_and_edges() {
    let dot = r#"/* a board */ strict Graph "my board" {
        rankdir = LR; node [shape=box, label="a -- b]"]
        a:n -- "b c" -- {d; -1.5} [label=<<b>x</b>>] // d -- a
        subgraph cluster { lone } d -- "b c"
    }"#;
    let puzzle = Notation::new().with_graph(dot).unwrap().puzzle("1234.", None).unwrap();
    assert_eq!(
        (0..5).map(|cell| puzzle.board().cell_name(cell)).collect::<Vec<_>>(),
        ["a", "b c", "d", "-1.5", "lone"]
    );
    assert_eq!(puzzle.board().edges().collect::<Vec<_>>(), [(0, 1), (1, 2), (1, 3)]);
}

#[test]
fn faulty_graphs_are_refused() {
    let cases = [
        ("digraph { a -> b }", "directed"),
        ("graph { a -> b }", "directed"),
        ("a -> b", "directed"),
        ("1-2-3", "one edge"),
        ("source,target,weight\n0,1,5", "no weights"),
        ("graph {\n a -- a }", "joined to itself, but a move must go to another cell (line 2"),
        ("1 2\n3 3", "joined to itself"),
        ("graph { a -- b", "ends before"),
        ("graph { a -- \"b }", "never closed"),
        ("graph { a -- ; }", "expected a name"),
        ("graph { }", "no cells"),
        ("a b {'weight': 2}", "the weight `2`"),
        ("1 2 2.5\n2 3 1.0", "the weight `2.5`"),
        ("0 2 0\n2 0 1\n0 1 0", "the weight `2`"),
        ("p edge 2 1\ne 1 2 7", "the weight `7`"),
        ("[[0, 1, 3]]", "the weight `3`"),
        ("1 2 5\n2 3 5", "--graph-format adjacency"),
        ("[[1,3],[0,2],[1,3],[0,2]]", "--graph-format edges or --graph-format adjacency"),
        ("0 1 0\n0 0 1\n1 0 0", "directed"),
        ("Source,Target,Type\n1,2,Directed", "directed"),
        (r#"{"directed": true, "links": []}"#, "directed"),
        (
            r#"<graphml><graph edgedefault="directed"><edge source="a" target="b"/></graph></graphml>"#,
            "directed",
        ),
        (r#"{"nodes": ["a", "b"], "links": [[0, 1]]}"#, "not among these nodes"),
        ("source,target\n#REF!,2\n2,3", "spreadsheet's error"),
        ("[[2,4],[1,3],[2,4],[1,3]]", "--graph-format adjacency"),
        ("p edge 2 1\ne 1 3", "from 1 to 2"),
        ("source,target\nParis, TX,Waco", "double quotes"),
        ("a,b\n\"b,c\nc,d", "never closed (line 2"),
        ("[[0, 1], [1, 2]", "not valid JSON"),
        ("<graphml><graph>", "not valid XML"),
        ("Creator \"igraph\"\ngraph\n[", "GML"),
        ("*Vertices 2\n1 \"a\"", "Pajek"),
        ("; a comment\n(define (problem p)", "PDDL"),
        ("<?xml version='1.0'?><gexf/>", "GEXF"),
        ("1 a\n2 b\n#\n1 2", "Trivial Graph Format"),
        ("graph {{{{{{{{{ a }}}}}}}}}", "deeper"),
    ];
    for (text, expected) in cases {
        let message = Notation::new().with_graph(text).unwrap_err().to_string();
        assert!(message.contains(expected), "{text}: {message}");
    }
    let mut path = Notation::new().with_graph("graph { a -- b -- c }").unwrap();
    assert!(path.document("123.").unwrap_err().message().contains("4 cells, but the board has 3"));
}
