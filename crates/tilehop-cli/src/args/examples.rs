//! What `--help` shows below each command's options. A test runs every example.

pub const ALL: &str = "\
Examples:
  tilehop solve 12345678. 123.46758
  tilehop solve 012345678 087654321 --board ring --reach 2 --export plates.html
  tilehop scramble --size 4x4 --count 5 | tilehop batch
  tilehop solve --help

Exit codes: 0 proven shortest, 1 unsolvable, 2 bad input, 3 stopped by a limit or Ctrl-C";

pub const SOLVE: &str = "\
Examples:
  tilehop solve 12345678. 123.46758 --steps
  tilehop solve 012345678 087654321 --board ring --reach 2 --export plates.gif
  tilehop solve \"14 13 15 7/11 12 9 5/6 0 2 1/4 8 10 3\" --goal blank-first
  tilehop solve \"1 2 3/4 @ 5/6 7 .\" \"4 1 2/6 @ 3/7 5 .\"      # @ is a wall
  tilehop solve 12345678. \"???/???/??7\"                       # ? is a wildcard
  tilehop solve --size 4x4 --after R3D2LUL2D2R --runs
  tilehop solve 8672543.1 --metric multi                     # a row slides as one move
  tilehop solve 8672543.1 --weights heavy                    # a token costs its number
  tilehop scramble --size 5x5 --seed 1 | tilehop solve --time-limit 1s --checkpoint proof.ckpt

Exit codes: 0 proven shortest, 1 unsolvable, 2 bad input, 3 stopped by a limit or Ctrl-C";

pub const BATCH: &str = "\
Examples:
  tilehop scramble --size 3x3 --count 100 > boards.txt
  tilehop batch boards.txt --format json
  echo \"12345678. -> 123.46758\" | tilehop batch --format length

Exit codes: 2 if any line was invalid, else 3 if any was stopped by a limit, else 0";

pub const CHECK: &str = "\
Examples:
  tilehop check 21345678.
  tilehop check 12345678. 123.46758 --moves RDR
  tilehop check 12345678. 123.46758 --moves lul --letters blank

Exit codes: 0 solvable or reached, 1 not, 2 bad input, 3 unknown";

pub const HINT: &str = "\
Examples:
  tilehop hint 8672543.1
  tilehop hint 8672543.1 --after \"5 4\" --format json
  tilehop scramble --size 6x6 --seed 1 | tilehop hint --time-limit 1s

Exit codes: 0 the best move is proven, 1 unsolvable, 2 bad input, 3 stopped by a limit or Ctrl-C";

pub const REVIEW: &str = "\
Examples:
  tilehop review 12345678. 123.46758 --moves DURDR --export review.html
  printf 'id,moves\\nada,RDR\\nbo,DURDR\\n' > class.csv
  tilehop review 12345678. 123.46758 --batch class.csv

Exit codes: 0 reached, 1 not, 2 bad input. With --batch: 2 if any row was invalid, else 0";

pub const EXPLAIN: &str = "\
Examples:
  tilehop explain 13524678. 46758123.
  tilehop explain 12345678. 123.46758 --trace 3 --export tree.svg
  tilehop solve 8672543.1 --method astar --heuristic linear-conflict --format json

The methods share the time limit. The exit codes are those of solve";

pub const SCRAMBLE: &str = "\
Examples:
  tilehop scramble --size 4x4 --count 10 --seed 7
  tilehop scramble --size 3x3 --distance 31
  tilehop scramble --size 3x3 --distance 5..10 --count 12 --unique --export sheet.html
  tilehop scramble \"WWW*BBB\" --board line --reach 3";

pub const CENSUS: &str = "\
Examples:
  tilehop census --size 3x3 --export distances.svg
  tilehop census --size 5x5 --max-depth 12
  tilehop census aab/bcc/dd. --format json";

pub const JUDGE: &str = "\
Examples:
  tilehop judge --list
  echo 283104765 | tilehop judge luogu-p1379
  tilehop judge lanqiao-jiugong --test ./a.out
  tilehop judge 跳蚱蜢
  tilehop judge custom --board ring --reach 2 --goal 0123456 --write ring --cases 20
  tilehop judge hdu-1043 --write data --cases 20

With --test, the exit code is 0 if the program passed and 1 if not";

pub const TABLES: &str = "\
Examples:
  tilehop tables build --size 4x4 --memory 64M
  tilehop tables list
  tilehop tables verify
  tilehop tables clear";

pub const COMPLETIONS: &str = "\
Examples:
  tilehop completions bash > tilehop.bash    # then `source` it from ~/.bashrc
  tilehop completions zsh > _tilehop         # in a folder of $fpath
  tilehop completions fish > tilehop.fish    # in ~/.config/fish/completions";
