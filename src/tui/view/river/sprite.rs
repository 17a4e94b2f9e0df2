//! An emoji as a small square of pixels. The pictures are Twemoji's (CC BY 4.0), scaled down once and then kept.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::Cursor;
use std::rc::Rc;

use twemoji_assets::png::PngTwemojiAsset;

use super::pixels::Rgb;
use crate::icons;
use crate::tui::view::scene::Figure;

pub struct Sprite {
    pub size: usize,
    /// Row by row; `None` where the background shows.
    pub pixels: Vec<Option<Rgb>>,
}

type Cache = HashMap<(String, u16), Option<Rc<Sprite>>>;

thread_local! {
    static SCALED: RefCell<Cache> = RefCell::default();
}

impl Sprite {
    pub fn of_emoji(emoji: &str, size: u16) -> Option<Rc<Self>> {
        let scale = || {
            let asset = PngTwemojiAsset::from_emoji(emoji)
                .or_else(|| PngTwemojiAsset::from_emoji(&emoji[..emoji.ceil_char_boundary(1)]))?;
            Self::scaled(asset, size.into()).map(Rc::new)
        };
        SCALED.with_borrow_mut(|cache| cache.entry((emoji.into(), size)).or_insert_with(scale).clone())
    }

    /// One with no picture is a tile with its initial, or a silhouette if that is not from A to Z.
    pub fn of_figure(figure: &Figure, size: u16) -> Option<Rc<Self>> {
        figure
            .icon
            .as_deref()
            .and_then(|icon| Self::of_emoji(icons::in_full(icon, &figure.name), size))
            .or_else(|| {
                let initial = icons::initial(&figure.name).to_ascii_uppercase();
                let tile = ('A'..='Z').zip('🇦'..='🇿').find(|&(letter, _)| letter == initial);
                Self::of_emoji(&tile.map_or('👤', |(_, tile)| tile).to_string(), size)
            })
    }

    /// Each pixel is the mean of the patch that it covers. Dark counts for more, or eyes and mouths would fade away.
    fn scaled(png: &[u8], size: usize) -> Option<Self> {
        let mut decoder = png::Decoder::new(Cursor::new(png));
        decoder.set_transformations(png::Transformations::ALPHA);
        let mut reader = decoder.read_info().ok()?;
        let mut bytes = vec![0; reader.output_buffer_size()?];
        let side = reader.next_frame(&mut bytes).ok()?.width as usize;
        let (source, _) = bytes.as_chunks::<4>();
        let span = |at: usize| at * side / size..((at + 1) * side).div_ceil(size);
        let pixel = |index: usize| {
            let (mut sums, mut weights, mut cover, mut area) = ([0; 3], 0, 0, 0);
            for at in span(index / size).flat_map(|y| span(index % size).map(move |x| y * side + x)) {
                let [red, green, blue, alpha] = source.get(at)?.map(u32::from);
                let weight = alpha * if red + green + blue < 240 { 2 } else { 1 };
                sums = [sums[0] + red * weight, sums[1] + green * weight, sums[2] + blue * weight];
                (weights, cover, area) = (weights + weight, cover + alpha, area + 1);
            }
            (cover > 110 * area).then(|| sums.map(|sum| (sum / weights) as u8))
        };
        Some(Self { size, pixels: (0..size * size).map(pixel).collect() })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_icon_of_the_table_has_a_picture() {
        let rows = include_str!("../../../../assets/icons.txt").lines().filter(|row| !row.starts_with('#'));
        for icon in rows.filter_map(|row| row.split(' ').next()) {
            let sprite = Sprite::of_emoji(icon, 8).unwrap_or_else(|| panic!("{icon}"));
            assert!(sprite.pixels.iter().flatten().count() > 8, "{icon}");
        }
        assert!(Sprite::of_emoji("W", 8).is_none() && Sprite::of_emoji("", 8).is_none());
    }
}
