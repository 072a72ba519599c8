//! What can be wrong with any text, whatever it describes.

use tilehop_base::messages;
use tilehop_base::words::Word;

messages! {
    #[derive(Clone, Debug, PartialEq, Eq)]
    pub(crate) enum TextFault {
        TooLong { mebibytes: usize } =>
            "the input is over the limit of {mebibytes} MiB",
            "输入超过了 {mebibytes} MiB 的上限";
        LongWord { mebibytes: usize } =>
            "this word is over the limit of {mebibytes} MiB",
            "这个词超过了 {mebibytes} MiB 的上限";
        Cancelled => "the reading was cancelled", "读取已取消";
        TooDeep { limit: usize } =>
            "brackets are nested deeper than the limit of {limit}",
            "括号的嵌套超过了 {limit} 层的上限";
        TooManyValues { limit: usize } =>
            "there are more values than the limit of {limit}",
            "值的个数超过了上限 {limit}";
        TooManyTags { limit: usize } =>
            "there are more tags and attributes than the limit of {limit}",
            "标签和属性的个数超过了上限 {limit}";
        NeverClosed { mark: Word } => "this {mark} is never closed", "这个 {mark} 没有闭合";
        NeverOpened => "this bracket was never opened", "这个括号没有对应的左括号";
        WrongBracket { wanted: Word, found: Word } =>
            "expected {wanted}, not {found}",
            "这里应是 {wanted}，而不是 {found}";
        NotJson { cause: String } => "this is not valid JSON: {cause}", "这不是合法的 JSON：{cause}";
        NotXml { cause: String } => "this is not valid XML: {cause}", "这不是合法的 XML：{cause}";
        Foreign { format: &'static str } =>
            "this is {format}, which tilehop does not read",
            "这是 {format}，tilehop 不读这种格式";
        ForeignXml { root: Word } =>
            "this is XML of the kind {root}, which tilehop does not read",
            "这是 {root} 类型的 XML，tilehop 不读这种格式";
        SheetError { code: Word } =>
            "{code} is a spreadsheet's error in place of a value; mend it there",
            "{code} 是电子表格里的错误值；请先在表格里改正";
    }
}
