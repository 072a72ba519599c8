//! SVG to pixels. A Latin font is built in; other scripts come from the system's fonts.

use resvg::tiny_skia::{Pixmap, PixmapPaint, Transform};
use resvg::usvg::fontdb::Database;
use resvg::usvg::{FontdbResolver, Group, Node, Options, Resolvers, Tree};

use crate::geometry::Point;
use crate::{DrawError, PictureKind, svg};

const FONT: &str = "DejaVu Sans";

/// A PNG has this many pixels for each of the SVG's in each direction, so that it is sharp on paper, if that is not
/// too many.
const PNG_SCALE: f64 = 2.0;
/// Viewers are slow to open a bitmap of more pixels.
pub const MAX_PNG_PIXELS: f64 = 25e6;
/// A bitmap is held twice while it is encoded.
const BYTES_PER_PIXEL: f64 = 8.0;
/// Each text, and each use of a token, becomes the outlines of its glyphs. This is what one took on a 200x200 board.
const BYTES_PER_ELEMENT: f64 = 9e3;
/// A picture may take this much of the process's allowance, so that a small one is drawn under any memory limit.
pub const SPARE_BYTES: f64 = 16e6;

/// A picture's file.
pub struct Picture {
    /// Its contents.
    pub bytes: Vec<u8>,
    /// A character of a label or a name that no installed font has, and that shows as a box.
    pub missing: Option<String>,
}

/// A whole SVG `document` as a PNG, unless that would take more than so much `memory`. This is decided before anything
/// is drawn.
pub fn png(document: &str, memory: u64) -> Result<Picture, DrawError> {
    let size = svg::size_of_document(document).ok_or_else(|| DrawError::failed("the picture has no size"))?;
    let pixels = |scale: f64| size.x * size.y * scale * scale;
    if pixels(1.0) > MAX_PNG_PIXELS {
        return Err(too_many_pixels());
    }
    let elements = (document.matches("<use ").count() + document.matches("<text ").count()) as f64;
    let room = memory as f64 + SPARE_BYTES - elements * BYTES_PER_ELEMENT;
    let fits = |&scale: &f64| pixels(scale) <= MAX_PNG_PIXELS.min(room / BYTES_PER_PIXEL);
    let scale =
        [PNG_SCALE, 1.0].into_iter().find(fits).ok_or(DrawError::TooLarge(PictureKind::PngInMemory))?;
    let mut rasteriser = Rasteriser::new();
    let tree = rasteriser.tree(document)?;
    let mut bitmap = rasteriser.blank(size * scale)?;
    resvg::render(&tree, Transform::from_scale(scale as f32, scale as f32), &mut bitmap.as_mut());
    Ok(Picture { bytes: bitmap.encode_png().map_err(DrawError::failed)?, missing: rasteriser.missing })
}

pub fn too_many_pixels() -> DrawError {
    DrawError::TooLarge(PictureKind::PngOfMoves)
}

pub struct Rasteriser {
    /// The built-in fonts alone, and together with the system's fonts. Each set is loaded when first needed.
    fonts: [FontdbResolver; 2],
    /// The first character that no font had.
    pub missing: Option<String>,
}

impl Rasteriser {
    pub fn new() -> Self {
        let load = |with_system: bool| {
            let mut fonts = Database::new();
            for font in [dejavu::sans::regular(), dejavu::sans::bold()] {
                fonts.load_font_data(font.into());
            }
            if with_system {
                fonts.load_system_fonts();
            }
            fonts.set_sans_serif_family(FONT);
            fonts
        };
        Self {
            fonts: [false, true].map(|with_system| FontdbResolver::new(move || load(with_system))),
            missing: None,
        }
    }

    pub fn blank(&self, size: Point) -> Result<Pixmap, DrawError> {
        Pixmap::new(size.x.ceil() as u32, size.y.ceil() as u32)
            .ok_or_else(|| DrawError::failed("the picture has no size"))
    }

    /// Draws some elements of SVG over `picture`.
    pub fn draw(&mut self, svg: &str, picture: &mut Pixmap) -> Result<(), DrawError> {
        let width = picture.width();
        let height = picture.height();
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" text-anchor="middle">{svg}</svg>"#
        );
        resvg::render(&self.tree(&svg)?, Transform::identity(), &mut picture.as_mut());
        Ok(())
    }

    fn tree(&mut self, document: &str) -> Result<Tree, DrawError> {
        let options = Options { font_family: FONT.into(), ..Options::default() };
        let resolvers =
            Resolvers { font: &self.fonts[usize::from(!document.is_ascii())], ..Resolvers::default() };
        let tree = Tree::from_str(document, &options, &resolvers).map_err(DrawError::failed)?;
        self.missing = self.missing.take().or_else(|| missing(tree.root()));
        Ok(tree)
    }
}

fn missing(group: &Group) -> Option<String> {
    group.children().iter().find_map(|node| match node {
        Node::Group(group) => missing(group),
        Node::Text(text) => {
            let mut glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
            glyphs.find(|glyph| glyph.id.0 == 0).map(|glyph| glyph.text.clone())
        }
        _ => None,
    })
}

/// Draws `sprite` with its top left corner at the pixel nearest to `corner`.
pub fn stamp(sprite: &Pixmap, corner: Point, picture: &mut Pixmap) {
    let x = corner.x.round() as i32;
    let y = corner.y.round() as i32;
    picture.draw_pixmap(x, y, sprite.as_ref(), &PixmapPaint::default(), Transform::identity(), None);
}
