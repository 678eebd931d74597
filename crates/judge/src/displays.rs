//! The LC-3's bitmap display as a case wants it, and as a program left it.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use gridstep_lc3::bitmap::{self, HEIGHT, WIDTH};
use serde::{Deserialize, Serialize};

/// A pixel's red, green and blue.
type Colour = [u8; 3];

/// A pixel as it should be, unless the case leaves it open, and as it is.
type Pixel = (Option<Colour>, Colour);

/// Each run of equal pixels with its length, row by row, since a report is kept for each student.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Displays(Vec<(Pixel, u16)>);

/// One picture of the display, for an SVG with the view box [`Displays::VIEW_BOX`].
pub struct DisplayFigure {
    pub caption: &'static str,
    /// Each colour as CSS, with the path that it fills.
    pub shapes: Vec<(String, String)>,
}

impl Displays {
    pub const VIEW_BOX: &str = "0 0 128 124";
    const PIXELS: usize = (WIDTH * HEIGHT) as usize;

    /// Takes the word that each pixel should hold, and the one that it holds.
    pub fn new(words: impl Iterator<Item = (Option<u16>, u16)>) -> Displays {
        let colours = |(expected, actual): (Option<u16>, u16)| {
            (expected.map(bitmap::colour), bitmap::colour(actual))
        };
        let pixels = Vec::from_iter(words.take(Self::PIXELS).map(colours));
        let runs = pixels.chunk_by(PartialEq::eq);
        Displays(runs.map(|run| (run[0], run.len() as u16)).collect())
    }

    pub fn figures(&self) -> [DisplayFigure; 3] {
        [
            self.figure("Expected", |(expected, _)| expected),
            self.figure("What it drew", |(_, actual)| Some(actual)),
            self.figure("Wrong pixels", |pixel| {
                Some([if is_wrong(pixel) { 255 } else { 0 }; 3])
            }),
        ]
    }

    /// How to read the figures.
    pub fn legend(&self) -> &'static str {
        match self.pixels().any(|(expected, _)| expected.is_none()) {
            true => {
                "The last picture is white where a pixel is wrong. This case does not judge the striped part."
            }
            false => "The last picture is white where a pixel is wrong.",
        }
    }

    /// The expected and the actual pixels around the first wrong one, as letters for a terminal.
    pub fn in_letters(&self) -> [String; 2] {
        const ROWS: usize = 12;
        const COLUMNS: usize = 23;
        let (pixels, width) = (Vec::from_iter(self.pixels()), usize::from(WIDTH));
        let first = pixels.iter().position(|&one| is_wrong(one)).unwrap_or(0);
        let top = (first / width).saturating_sub(2);
        let left = (first % width).saturating_sub(4).min(width - COLUMNS);
        let letter = |colour: Colour| {
            let brightest = colour.into_iter().max().unwrap_or(0);
            let bits = colour.map(|level| usize::from(level > brightest / 2));
            char::from(b".BGCRMYW"[bits[0] << 2 | bits[1] << 1 | bits[2]])
        };
        let draw = |caption: &str, colour: fn(Pixel) -> Option<Colour>| {
            let mut text = format!("{caption}, from\nrow {top}, column {left}\n");
            for row in pixels.chunks_exact(width).skip(top).take(ROWS) {
                let shown = row[left..left + COLUMNS].iter();
                text.extend(shown.map(|&pixel| colour(pixel).map_or('?', letter)));
                text.push('\n');
            }
            text
        };
        [
            draw("Expected", |one| one.0),
            draw("Drawn", |one| Some(one.1)),
        ]
    }

    fn pixels(&self) -> impl Iterator<Item = Pixel> {
        let runs = self.0.iter();
        (runs.flat_map(|&(pixel, length)| repeat_n(pixel, length.into()))).take(Self::PIXELS)
    }

    fn figure(&self, caption: &'static str, colour: fn(Pixel) -> Option<Colour>) -> DisplayFigure {
        let mut paths = BTreeMap::<Colour, String>::new();
        let colours = Vec::from_iter(self.pixels().map(colour));
        for (y, row) in colours.chunks(WIDTH.into()).enumerate() {
            let mut x = 0;
            for run in row.chunk_by(PartialEq::eq) {
                if let Some(colour) = run[0] {
                    *paths.entry(colour).or_default() += &format!("M{x} {y}h{}v1H{x}z", run.len());
                }
                x += run.len();
            }
        }
        let shape = |([red, green, blue], path): (Colour, String)| {
            (format!("#{red:02x}{green:02x}{blue:02x}"), path)
        };
        DisplayFigure {
            caption,
            shapes: paths.into_iter().map(shape).collect(),
        }
    }
}

fn is_wrong((expected, actual): Pixel) -> bool {
    expected.is_some_and(|expected| expected != actual)
}
