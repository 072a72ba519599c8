//! Why a file is no MovingAI map, or no scenario for it.

use tilehop_base::messages;
use tilehop_base::words::{Noun, Setting, Word};

messages! {
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub(crate) enum MapFault {
        NoHeader =>
            "a MovingAI map begins with the lines `type octile`, `height N`, `width N` and `map`",
            "MovingAI 地图应以 `type octile`、`height N`、`width N`、`map` 这几行开头";
        NotNumber { field: &'static str, text: Word } =>
            "the {field} must be a whole number, not {text}",
            "{field} 必须是整数，而不是 {text}";
        TooManyRows { height: usize } =>
            "the height is {height}, but the map has more rows",
            "高度是 {height}，地图却有更多的行";
        TooFewRows { height: usize, rows: usize } [rows = Noun::Row.count(*rows)] =>
            "the height is {height}, but the map has {rows}",
            "高度是 {height}，地图却只有 {rows}";
        RowLength { width: usize, cells: usize } [cells = Noun::Cell.count(*cells)] =>
            "the width is {width}, but this row has {cells}",
            "宽度是 {width}，这一行却有 {cells}";
        NotTerrain { text: Word, cells: &'static str, walls: &'static str } =>
            "{text} is not one of `{cells}` for a cell or of `{walls}` for a wall",
            "{text} 既不是表示格子的 `{cells}` 之一，也不是表示墙的 `{walls}` 之一";
        NoMap => "a scenario needs its map", "场景需要它的地图";
        FieldCount =>
            "a row of a scenario has nine fields: bucket, map, width, height, start x, start y, goal x, \
             goal y, length",
            "场景的一行有九个字段：分组、地图、宽、高、起点 x、起点 y、终点 x、终点 y、长度";
        OtherMap { width: usize, height: usize, map_width: usize, map_height: usize } =>
            "the scenario is for a map {width} wide and {height} high, but the map is {map_width} wide and \
             {map_height} high",
            "场景对应的地图宽 {width}、高 {height}，这张地图却宽 {map_width}、高 {map_height}";
        Outside =>
            "this is outside the map, whose x and y count from 0",
            "这个位置在地图之外；x 和 y 从 0 数起";
        SharedCell { agent: usize, is_start: bool, other: String } [verb = verb(*is_start)] =>
            "agent {agent} {verb} where agent {other} does",
            "机器人 {agent} 的{verb}与机器人 {other} 的相同";
        OnWall { agent: usize, is_start: bool } [verb = verb(*is_start)] =>
            "agent {agent} {verb} on a wall of the map",
            "机器人 {agent} 的{verb}在地图的墙上";
        NoAgentsWanted [agents = Setting::named("agents")] =>
            "{agents} must be at least 1",
            "{agents} 至少是 1";
        NoAgents => "the scenario has no agents", "场景里没有机器人";
        TooFewAgents { agents: usize } [agents = Noun::Agent.count(*agents)] =>
            "the scenario has only {agents}",
            "场景里只有 {agents}";
    }
}

messages! {
    enum Verb {
        Starts => "starts", "起点";
        Ends => "ends", "终点";
    }
}

fn verb(is_start: bool) -> Verb {
    if is_start { Verb::Starts } else { Verb::Ends }
}
