//! The board as an SVG file. Slide programs read no style sheets, so it spells everything out,
//! in the light colours.

use gridstep_grid::{Cell, Ending, Picture, Piece, SIZE};

use super::picture::wall_outlines;
use crate::browser;

pub fn svg(picture: &Picture) -> String {
    let [ground, other_ground, border] = match picture.trail {
        Some(_) => ["#e2efc9", "#d8e9bb", "#4d7a3a"],
        None => ["#f4ead7", "#e9dbc0", "#7c6544"],
    };
    let corner = |cell: Cell| (cell.column() * 100, cell.row() * 100);
    let mut svg = String::from(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="860" height="860" viewBox="-50 -50 860 860"><rect x="-50" y="-50" width="860" height="860" fill="#fff"/>"##,
    );
    for cell in Cell::all() {
        let (x, y) = corner(cell);
        let fill = [ground, other_ground][(cell.row() + cell.column()) % 2];
        svg += &format!(r#"<path d="M{x} {y}h100v100h-100z" fill="{fill}"/>"#);
    }
    let (walls, trail) = picture.trail.map(wall_outlines).unwrap_or_default();
    svg += &format!(
        r##"<g fill="none" stroke-linecap="round"><path d="{trail}" stroke="#e0b667" stroke-width="34"/><path d="M0 0h800v800H0z{walls}" stroke="{border}" stroke-width="5"/></g>"##
    );
    let mut draw = |cell: Cell, name: &str| {
        let ((x, y), sprite) = (corner(cell), browser::document().get_element_by_id(name));
        let shapes = sprite.map(|sprite| sprite.inner_html()).unwrap_or_default();
        svg += &format!(r#"<g transform="translate({x} {y})">{shapes}</g>"#);
    };
    picture.targets.iter().for_each(|cell| draw(cell, "target"));
    for cell in Cell::all().filter(|&cell| picture.board[cell] != Piece::Empty) {
        draw(cell, picture.board[cell].name());
        if (picture.board[cell], picture.ending) == (Piece::Simba, Some(Ending::Dead)) {
            draw(cell, "cross");
        }
    }
    picture
        .filled_targets()
        .for_each(|cell| draw(cell, "filled"));
    svg += r##"<g font-family="sans-serif" font-size="28" text-anchor="middle" fill="#565d6b">"##;
    for number in 0..SIZE {
        let middle = number * 100 + 50;
        svg += &format!(
            r#"<text x="{middle}" y="-15">{number}</text><text x="-25" y="{}">{number}</text>"#,
            middle + 10
        );
    }
    svg + "</g></svg>\n"
}
