//! Pictures to the frames of a GIF. A frame holds only what differs from the one before.

use std::cmp::Reverse;

use gif::{Encoder, Frame, Repeat};
use resvg::tiny_skia::Pixmap;
use rustc_hash::FxHashMap;

use crate::DrawError;

type Pixel = [u8; 4];

/// The transparent index of the palette, which leaves a pixel as it was.
const UNCHANGED: u8 = 255;

#[derive(Default)]
pub struct Frames {
    encoder: Option<Encoder<Vec<u8>>>,
    palette: Vec<Pixel>,
    nearest: FxHashMap<Pixel, u8>,
    last: Vec<Pixel>,
}

impl Frames {
    /// `picture` is opaque. The first picture has every colour that matters, and decides the palette.
    pub fn add(&mut self, picture: &Pixmap, delay: u16) -> Result<(), DrawError> {
        let pixels = picture.data().as_chunks::<4>().0;
        let width = picture.width() as usize;
        let encoder = match &mut self.encoder {
            Some(encoder) => encoder,
            None => {
                self.palette = palette(pixels);
                self.last = vec![[0; 4]; pixels.len()];
                let mut colours: Vec<u8> =
                    self.palette.iter().flat_map(|pixel| &pixel[..3]).copied().collect();
                colours.resize(3 * 256, 0);
                let mut encoder = Encoder::new(Vec::new(), width as u16, picture.height() as u16, &colours)
                    .map_err(DrawError::failed)?;
                encoder.set_repeat(Repeat::Infinite).map_err(DrawError::failed)?;
                self.encoder.insert(encoder)
            }
        };
        let rows = || pixels.chunks(width).zip(self.last.chunks(width));
        let mut left = width - 1;
        let mut right = 0;
        let mut top = usize::MAX;
        let mut bottom = 0;
        for (row, (new, old)) in rows().enumerate().filter(|(_, (new, old))| new != old) {
            left = (0..left).find(|&column| new[column] != old[column]).unwrap_or(left);
            right = (right..width).rfind(|&column| new[column] != old[column]).unwrap_or(right);
            top = top.min(row);
            bottom = row;
        }
        let left = left.min(right);
        let top = top.min(bottom);
        let mut index = |(&new, &old): (&Pixel, &Pixel)| {
            let nearest = || {
                (0..self.palette.len()).min_by_key(|&at| difference(self.palette[at], new)).unwrap_or(0) as u8
            };
            if new == old { UNCHANGED } else { *self.nearest.entry(new).or_insert_with(nearest) }
        };
        let changed = rows()
            .take(bottom + 1)
            .skip(top)
            .flat_map(|(new, old)| new[left..=right].iter().zip(&old[left..=right]));
        let frame = Frame {
            buffer: changed.map(&mut index).collect(),
            left: left as u16,
            top: top as u16,
            width: (right + 1 - left) as u16,
            height: (bottom + 1 - top) as u16,
            transparent: Some(UNCHANGED),
            delay,
            ..Frame::default()
        };
        self.last.copy_from_slice(pixels);
        encoder.write_frame(&frame).map_err(DrawError::failed)
    }

    pub fn finish(self) -> Result<Vec<u8>, DrawError> {
        self.encoder
            .ok_or_else(|| DrawError::failed("there is no frame"))?
            .into_inner()
            .map_err(DrawError::failed)
    }
}

fn difference(a: Pixel, b: Pixel) -> u32 {
    a.into_iter().zip(b).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}

/// Chooses the commonest colour, and then repeatedly the colour whose pixels have the greatest total error.
/// Flat colours therefore come out exact.
fn palette(pixels: &[Pixel]) -> Vec<Pixel> {
    let mut counts = FxHashMap::<Pixel, u64>::default();
    for &pixel in pixels.iter() {
        *counts.entry(pixel).or_default() += 1;
    }
    let mut colours: Vec<(Pixel, u64, u32)> =
        counts.into_iter().map(|(pixel, count)| (pixel, count, u32::MAX)).collect();
    let mut palette = Vec::new();
    while palette.len() < UNCHANGED.into()
        && let Some(&(chosen, _, 1..)) =
            colours.iter().max_by_key(|&&(pixel, count, error)| (count * u64::from(error), Reverse(pixel)))
    {
        palette.push(chosen);
        for (pixel, _, error) in colours.iter_mut() {
            *error = difference(*pixel, chosen).min(*error);
        }
    }
    palette
}
