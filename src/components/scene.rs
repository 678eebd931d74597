//! A board as a picture: what to draw, and the SVG that draws it.

use gridstep_course::{Scene as Memory, Spot};
use gridstep_grid::rules::simba::Drawing;
use gridstep_grid::{
    Board, Cell, Cells, Command, Direction, Effect, Ending, Level, Piece, Rules, SIZE, Trail,
};
use yew::prelude::*;

use crate::state::session::View;

#[derive(Clone, PartialEq)]
pub struct Scene {
    pub board: Board,
    pub targets: Cells,
    /// `None` in a game without walls.
    pub trail: Option<Trail>,
    pub ending: Option<Ending>,
    /// The player tried to go this way, and could not.
    pub bump: Option<Direction>,
    /// A block has just slid this way onto this cell.
    pub slide: Option<(Cell, Direction)>,
    /// Words in a program's grid that are no piece or wall, as text, by line and column of the drawing.
    pub strays: Vec<(usize, usize, String)>,
    /// Where the board is not as it should be, by line and column of the drawing.
    pub faults: Vec<(usize, usize)>,
    /// Differs from one step to the next, so that the same animation can play twice.
    pub step: usize,
}

impl Scene {
    pub fn start_of(level: &Level) -> Self {
        Self {
            board: level.board,
            targets: level.targets,
            trail: level.rules.has_walls.then(Trail::default),
            ending: None,
            bump: None,
            slide: None,
            strays: Vec::new(),
            faults: Vec::new(),
            step: 0,
        }
    }

    pub fn of(view: &View) -> Self {
        let mut scene = Self::start_of(view.level());
        let (Some(play), Some(position)) = (view.play(), view.position()) else {
            return scene;
        };
        scene.board = position.board;
        scene.trail = scene.trail.and(Some(position.trail));
        scene.ending = position.ending;
        scene.step = view.step;
        let going = |number: usize, effect: Effect| {
            let step = play
                .step(number)
                .filter(|step| step.outcome.effect == effect)?;
            match step.command {
                Command::Go(direction) => Some((step.position.player, direction)),
                Command::Key(_) => None,
            }
        };
        scene.bump = going(view.step, Effect::Refused).map(|(_, direction)| direction);
        if view.previous_step + 1 == view.step {
            let push = going(view.step, Effect::Pushed);
            scene.slide = push.and_then(|(man, way)| Some((man.neighbour(way)?, way)));
        } else if view.previous_step == view.step + 1 {
            let push = going(view.previous_step, Effect::Pushed);
            scene.slide = push.map(|(man, way)| (man, way.opposite()));
        }
        scene
    }

    /// What is really in a program's memory.
    pub fn of_memory(memory: &Memory) -> Self {
        let mut scene = Self::start_of(&Level::new(Rules::SIMBA, Board::EMPTY));
        let mut trail = Trail::default();
        for cell in Cell::all() {
            scene.board[cell] = memory.piece(cell).unwrap_or_default();
            for side in Direction::ALL {
                if memory[Spot::wall(cell, side)] == u16::from(b' ') {
                    trail.open(cell, side);
                }
            }
        }
        let mut understood = Drawing::new(&scene.board, trail);
        if let Some(cell) = memory.position() {
            let (line, column) = Drawing::place_of(cell);
            if memory[Spot::cell(cell)] == u16::from(b'X') {
                (scene.board[cell], scene.ending) = (Piece::Simba, Some(Ending::Dead));
                understood.0[line][column] = b'X';
            } else if memory.home() == Some(cell) && scene.board[cell] == Piece::Simba {
                scene.ending = Some(Ending::Home);
            }
        }
        for spot in memory.differences(&Memory::drawn(&understood, false)) {
            if let Spot::Grid { line, column } = spot {
                let text = match memory[spot] {
                    0x20 => "␣".into(),
                    word @ 0x21..0x7F => char::from(word as u8).into(),
                    word => format!("x{word:04X}"),
                };
                scene.strays.push((line, column, text));
            }
        }
        Self {
            trail: Some(trail),
            ..scene
        }
    }

    /// Marks the places that should hold something else.
    pub fn faulted(mut self, spots: impl Iterator<Item = Spot>) -> Self {
        self.faults.extend(spots.filter_map(|spot| match spot {
            Spot::Grid { line, column } => Some((line, column)),
            Spot::Variable(_) => None,
        }));
        self
    }

    /// A cell's accessible name.
    pub fn describe(&self, cell: Cell) -> String {
        let mut name = format!("{cell}: {}", self.board[cell].name());
        match (self.board[cell], self.ending) {
            (Piece::Simba, Some(Ending::Home)) => name += ", home",
            (Piece::Simba, Some(Ending::Dead)) => name += ", dead",
            _ => {}
        }
        if self.targets.contains(cell) {
            name += ", target";
        }
        let is_open = |side: &Direction| self.trail.is_some_and(|trail| trail.is_open(cell, *side));
        let open: Vec<&str> = Direction::ALL
            .into_iter()
            .filter(is_open)
            .map(Direction::word)
            .collect();
        if !open.is_empty() {
            name += &format!(", open {}", open.join(" and "));
        }
        let (own_line, own_column) = Drawing::place_of(cell);
        let distance =
            |line: usize, column: usize| line.abs_diff(own_line) + column.abs_diff(own_column);
        for (line, column, text) in &self.strays {
            match distance(*line, *column) {
                0 => name += &format!(", stray {text}"),
                1 => name += &format!(", stray {text} in a wall"),
                _ => {}
            }
        }
        if self
            .faults
            .iter()
            .any(|&(line, column)| distance(line, column) <= 1)
        {
            name += ", marked as wrong";
        }
        name
    }

    /// The board, in a square of 100 units a cell.
    pub fn picture(&self) -> Html {
        let is_player = |cell: &Cell| matches!(self.board[*cell], Piece::Man | Piece::Simba);
        let player = Cell::all().find(is_player);
        let others =
            Cell::all().filter(|&cell| self.board[cell] != Piece::Empty && Some(cell) != player);
        html! {
            <svg class={classes!("picture", self.trail.map(|_| "jungle"))} viewBox="0 0 800 800" aria-hidden="true">
                <use href="#ground" width="800" height="800" />
                <g>{self.trail.map(walls)}</g>
                <g>{for self.targets.iter().map(|cell| mark(cell, "target"))}</g>
                <g>{for others.map(|cell| self.piece(cell))}</g>
                <g>{for self.filled_targets().map(|cell| mark(cell, "filled"))}</g>
                <g>{player.map(|cell| self.player(cell))}</g>
                for (line, column, text) in &self.strays {
                    <text class={classes!("stray", (text.len() > 3).then_some("long"))} x={half(*column)} y={half(*line)}>{text}</text>
                }
                for (line, column) in &self.faults {
                    <circle class="fault" cx={half(*column)} cy={half(*line)} r="46" />
                }
            </svg>
        }
    }

    /// The picture with a caption, and described for those who cannot see it.
    pub fn figure(&self, caption: &str) -> Html {
        let is_notable = |(cell, name): &(Cell, String)| *name != format!("{cell}: empty");
        let cells = Cell::all()
            .map(|cell| (cell, self.describe(cell)))
            .filter(is_notable);
        let description = cells.map(|(_, name)| name).collect::<Vec<_>>().join("; ");
        html! {
            <figure>
                <figcaption>{caption}</figcaption>
                <div role="img" aria-label={if description.is_empty() { "an empty board".into() } else { description }}>
                    {self.picture()}
                </div>
            </figure>
        }
    }

    pub fn filled_targets(&self) -> impl Iterator<Item = Cell> {
        self.targets
            .iter()
            .filter(|&cell| self.board[cell] == Piece::Block)
    }

    fn piece(&self, cell: Cell) -> Html {
        let slide = self.slide.filter(|(to, _)| *to == cell).map(|(_, way)| way);
        html! {
            <g key={format!("{}-{}", cell.index(), slide.map_or(0, |_| self.step + 1))} style={placed(cell)}>
                <g class={slide.map(|way| format!("slide {}", way.word()))}>{sprite(self.board[cell].name())}</g>
            </g>
        }
    }

    fn player(&self, cell: Cell) -> Html {
        let name = self.board[cell].name();
        let figure = match (self.ending, self.bump) {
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
        html! { <g class="player" style={placed(cell)}><g key={self.step}>{figure}</g></g> }
    }
}

fn mark(cell: Cell, name: &str) -> Html {
    html! { <g style={placed(cell)}>{sprite(name)}</g> }
}

fn sprite(name: &str) -> Html {
    html! { <use href={format!("#{name}")} width="100" height="100" /> }
}

/// A line or column of the drawing is half a cell.
fn half(index: usize) -> String {
    (index * 50).min(800).to_string()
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
