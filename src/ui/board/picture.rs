//! The SVG that draws a board.

use gridstep_grid::{Cell, Command, Direction, Effect, Ending, Picture, Piece, SIZE, Trail};
use gridstep_workbench::session::Playback;
use yew::prelude::*;

/// How the last step is animated.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Motion {
    /// The player tried to go this way, and could not.
    bump: Option<Direction>,
    /// A block has just slid this way onto this cell.
    slide: Option<(Cell, Direction)>,
    /// It differs from one step to the next, so that the same animation can play twice.
    step: usize,
}

impl Motion {
    pub fn of(playback: &Playback) -> Self {
        let (step, previous) = (playback.step, playback.previous_step);
        let going = |number: usize, effect: Effect| {
            let step = playback
                .play()?
                .step(number)
                .filter(|step| step.outcome.effect == effect)?;
            match step.command {
                Command::Go(direction) => Some((step.position.player, direction)),
                Command::Key(_) => None,
            }
        };
        let slide = if previous + 1 == step {
            going(step, Effect::Pushed).and_then(|(man, way)| Some((man.neighbour(way)?, way)))
        } else if previous == step + 1 {
            going(previous, Effect::Pushed).map(|(man, way)| (man, way.opposite()))
        } else {
            None
        };
        Self {
            bump: going(step, Effect::Refused).map(|(_, direction)| direction),
            slide,
            step,
        }
    }
}

/// The board, in a square of 100 units a cell.
pub fn draw(picture: &Picture, motion: Motion) -> Html {
    let board = &picture.board;
    let player_cell = Cell::all().find(|&cell| matches!(board[cell], Piece::Man | Piece::Simba));
    let others =
        Cell::all().filter(|&cell| board[cell] != Piece::Empty && Some(cell) != player_cell);
    html! {
        <svg class={classes!("picture", picture.trail.map(|_| "jungle"))} viewBox="0 0 800 800" aria-hidden="true">
            <use href="#ground" width="800" height="800" />
            <g>{picture.trail.map(walls)}</g>
            <g>{for picture.targets.iter().map(|cell| mark(cell, "target"))}</g>
            <g>{for others.map(|cell| piece(cell, board[cell], motion))}</g>
            <g>{for picture.filled_targets().map(|cell| mark(cell, "filled"))}</g>
            <g>{player_cell.map(|cell| player(cell, picture, motion))}</g>
            for (line, column, text) in &picture.strays {
                <text class={classes!("stray", (text.len() > 3).then_some("long"))} x={half(*column)} y={half(*line)}>{text}</text>
            }
            for (line, column) in &picture.faults {
                <circle class="fault" cx={half(*column)} cy={half(*line)} r={if (line % 2, column % 2) == (1, 1) && *column < 2 * SIZE { "42" } else { "25" }} />
            }
        </svg>
    }
}

/// A picture with a caption, and described for those who cannot see it.
pub fn figure(picture: &Picture, caption: &str, note: &str) -> Html {
    let is_notable = |(cell, name): &(Cell, String)| *name != format!("{cell}: empty");
    let cells = Cell::all()
        .map(|cell| (cell, picture.describe(cell)))
        .filter(is_notable);
    let description = cells.map(|(_, name)| name).collect::<Vec<_>>().join("; ");
    html! {
        <figure>
            <figcaption>{caption}</figcaption>
            <div role="img" aria-label={if description.is_empty() { "an empty board".into() } else { description }}>
                {draw(picture, Motion::default())}
            </div>
            <p class="hint">for item in note.split_inclusive(", ") { <span>{item}</span> }</p>
        </figure>
    }
}

fn piece(cell: Cell, piece: Piece, motion: Motion) -> Html {
    let slide = motion
        .slide
        .filter(|(to, _)| *to == cell)
        .map(|(_, way)| way);
    html! {
        <g key={format!("{}-{}", cell.index(), slide.map_or(0, |_| motion.step + 1))} ~style={placed(cell)}>
            <g class={slide.map(|way| format!("slide {}", way.word()))}>{sprite(piece.name())}</g>
        </g>
    }
}

fn player(cell: Cell, picture: &Picture, motion: Motion) -> Html {
    let name = picture.board[cell].name();
    let figure = match (picture.ending, motion.bump) {
        (Some(Ending::Home), _) => html! {
            <><circle class="halo" cx="50" cy="50" r="46" />{sprite("home")}<g class="arrived">{sprite(name)}</g></>
        },
        (Some(Ending::Dead), _) => {
            html! { <><g class="fallen">{sprite(name)}</g>{sprite("cross")}</> }
        }
        (_, Some(way)) => html! {
            <g class={way.word()}><g class="bump">{sprite(name)}</g><g class="impact">{sprite("impact")}</g></g>
        },
        _ => sprite(name),
    };
    html! { <g class="player" ~style={placed(cell)}><g key={motion.step}>{figure}</g></g> }
}

fn mark(cell: Cell, name: &str) -> Html {
    html! { <g ~style={placed(cell)}>{sprite(name)}</g> }
}

fn sprite(name: &str) -> Html {
    html! { <use href={format!("#{name}")} width="100" height="100" /> }
}

/// A line or column of the drawing is half a cell. A mark on the edge is moved in, to stay on the board.
fn half(index: usize) -> String {
    (index * 50).clamp(30, 770).to_string()
}

fn placed(cell: Cell) -> String {
    format!(
        "translate: {}px {}px",
        cell.column() * 100,
        cell.row() * 100
    )
}

fn walls(trail: Trail) -> Html {
    let (standing, path) = wall_outlines(trail);
    html! { <><path class="trail" d={path} /><path class="walls" d={standing} /></> }
}

/// SVG paths for the inner walls that still stand, and for the way through those that do not.
pub fn wall_outlines(trail: Trail) -> (String, String) {
    let (mut standing, mut path) = (String::new(), String::new());
    for cell in Cell::all() {
        let (x, y) = (cell.column() * 100, cell.row() * 100);
        if trail.is_open(cell, Direction::Right) {
            path += &format!("M{} {}h100", x + 50, y + 50);
        } else if cell.column() + 1 < SIZE {
            standing += &format!("M{} {y}v100", x + 100);
        }
        if trail.is_open(cell, Direction::Down) {
            path += &format!("M{} {}v100", x + 50, y + 50);
        } else if cell.row() + 1 < SIZE {
            standing += &format!("M{x} {}h100", y + 100);
        }
    }
    (standing, path)
}
