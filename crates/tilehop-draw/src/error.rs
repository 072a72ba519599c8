//! Why there is no picture.

use tilehop::Limit;
use tilehop_base::messages;
use tilehop_base::words::Coded;
use tilehop_common::failure::{Cause, Failure};

messages! {
    /// Why there is no picture.
    #[derive(Debug)]
    #[allow(missing_docs, reason = "their words explain them")]
    pub enum DrawError {
        TooLong { what: PictureKind, max_moves: usize, moves: usize } =>
            "{what} holds up to {max_moves} moves on this board, and the solution has {moves}",
            "在这个棋盘上，{what}最多容纳 {max_moves} 步，而这个解有 {moves} 步";
        TooLarge(what: PictureKind) => "the board is too large for {what}", "棋盘太大，画不成{what}";
        TooMany(most: usize) => "a sheet holds up to {most} puzzles of this board", "一份题单最多容纳 {most} 道这种棋盘的题";
        NoSolution => "there is no solution to show", "没有可以展示的解";
        Cancelled => "the drawing was interrupted", "绘制被中断";
        Failed(cause: String) => "cannot draw: {cause}", "无法绘制：{cause}";
        /// A page would have room.
        TryPage(error: Box<DrawError>) => "{error}; export to .html instead", "{error}；请改为导出 .html";
    }
}

messages! {
    /// What was to be drawn.
    #[derive(Clone, Copy, Debug)]
    #[allow(missing_docs, reason = "their words explain them")]
    pub enum PictureKind {
        Page => "a page", "网页";
        Strip => "a strip", "分步图";
        Tree => "a search tree", "搜索树";
        Gif => "a GIF", "动图";
        GifInMemory => "a GIF within the memory limit", "不超出内存上限的动图";
        PngInMemory => "a PNG within the memory limit", "不超出内存上限的 PNG";
        PngOfMoves => "a PNG of so many moves", "这么多步的 PNG";
    }
}

impl DrawError {
    pub(crate) fn failed(cause: impl ToString) -> Self {
        Self::Failed(cause.to_string())
    }
}

impl From<DrawError> for Failure {
    fn from(error: DrawError) -> Self {
        match error {
            DrawError::Cancelled => {
                Self::new(Cause::Stopped(Limit::Cancelled), error.with_code("interrupted"))
            }
            _ => error.with_code("picture").into(),
        }
    }
}
