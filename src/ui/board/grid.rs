//! The board: a picture, under a grid of cells that takes the pointer and the keyboard.

use gridstep_grid::{Cell, Command, Direction, Picture, Piece, SIZE};
use gridstep_workbench::Tool;
use gridstep_workbench::keys::arrow;
use gridstep_workbench::session::{Action, Edit, Gesture};
use web_sys::Element;
use yew::prelude::*;

use super::picture::{self, Motion};
use crate::browser;
use crate::ui::context::{Dispatch, use_dispatch};
use crate::ui::widgets::{icon, use_drag_surface, when};

#[derive(Clone, Properties, PartialEq)]
pub struct Props {
    pub picture: Picture,
    pub motion: Motion,
    pub tool: Tool,
    pub plays_by_tap: bool,
}

/// What the pointer, or the keyboard in its place, is doing on the board.
#[derive(Clone, Copy, Default, PartialEq)]
struct Hand {
    /// The cell with the keyboard's focus, or under the pressed pointer.
    cursor: Cell,
    /// The piece that has been picked up.
    held: Option<(Cell, Piece)>,
    is_down: bool,
    strokes: u32,
    started_on_target: bool,
}

enum Touch {
    Down(Cell),
    Over(Cell),
    Up,
    Cancel,
}

impl Hand {
    fn feel(&mut self, touch: Touch, Props { picture, tool, .. }: &Props, dispatch: &Dispatch) {
        let (last, was_down) = (self.cursor, self.is_down);
        match touch {
            Touch::Down(cell) => {
                (self.cursor, self.is_down, self.strokes) = (cell, true, self.strokes + 1);
                self.started_on_target = picture.targets.contains(cell);
                self.held = match self.held {
                    _ if *tool != Tool::Move => None,
                    Some((from, _)) if from == cell => None,
                    None => Some((cell, picture.board[cell]))
                        .filter(|(_, piece)| *piece != Piece::Empty),
                    held => held,
                };
            }
            Touch::Over(cell) => self.cursor = cell,
            Touch::Up => {
                self.is_down = false;
                if let Some((from, piece)) =
                    self.held.take_if(|(from, _)| was_down && *from != last)
                {
                    dispatch.send(Edit::MovePiece {
                        piece,
                        from,
                        to: last,
                    });
                }
            }
            Touch::Cancel => (self.is_down, self.held) = (false, None),
        }
        if !self.is_down {
            return;
        }
        let gesture = Gesture::Stroke(self.strokes);
        // A quick drag skips cells between two events.
        for cell in line(if was_down { last } else { self.cursor }, self.cursor) {
            match *tool {
                Tool::Paint(piece) if !piece.is_unique() || cell == self.cursor => {
                    dispatch.send(Edit::Paint {
                        cell,
                        piece,
                        gesture,
                    });
                }
                Tool::Target => dispatch.send(Edit::Target {
                    cell,
                    is_set: !self.started_on_target,
                    gesture,
                }),
                _ => {}
            }
        }
    }
}

#[component]
pub fn Board(props: &Props) -> Html {
    let hand = use_mut_ref(Hand::default);
    let redraw = use_force_update();
    let grid = use_drag_surface(props.tool != Tool::Play);
    let dispatch = use_dispatch();
    let feel = Callback::from({
        let (hand, props, dispatch) = (hand.clone(), props.clone(), dispatch.clone());
        move |touch: Touch| {
            hand.borrow_mut().feel(touch, &props, &dispatch);
            redraw.force_update();
        }
    });
    let is_finger = use_mut_ref(|| false);
    use_effect_with(props.tool, {
        let feel = feel.clone();
        move |_| feel.emit(Touch::Cancel)
    });
    let onpointerdown = when(&feel, {
        let (grid, is_finger) = (grid.clone(), is_finger.clone());
        move |event: PointerEvent| {
            // A mouse clicks the board to give it the keys, which must not be a move.
            is_finger.replace(event.pointer_type() != "mouse");
            let grid = grid.cast::<Element>().filter(|_| event.button() == 0)?;
            let _ = grid.set_pointer_capture(event.pointer_id());
            cell_under(&grid, &event).map(Touch::Down)
        }
    });
    let onpointermove = when(&feel, {
        let (grid, hand) = (grid.clone(), hand.clone());
        move |event: PointerEvent| {
            let hand = *hand.borrow();
            let cell = cell_under(&grid.cast()?, &event).filter(|_| hand.is_down)?;
            (cell != hand.cursor).then_some(Touch::Over(cell))
        }
    });
    // The browser sends no click for a finger that scrolls, zooms or stops the page.
    let onclick = (props.plays_by_tap && props.tool == Tool::Play).then(|| {
        let (hand, board) = (hand.clone(), props.picture.board);
        when(&dispatch.with(Action::Record), move |_: MouseEvent| {
            let tapped = is_finger.take().then(|| hand.borrow().cursor)?;
            let player =
                Cell::all().find(|&cell| matches!(board[cell], Piece::Man | Piece::Simba))?;
            let mut ways = Direction::ALL.into_iter();
            ways.find(|&way| player.neighbour(way) == Some(tapped))
                .map(Command::Go)
        })
    });
    let onkeydown = Callback::from({
        let (grid, hand, feel, tool) = (grid.clone(), hand.clone(), feel.clone(), props.tool);
        move |event: KeyboardEvent| {
            let cursor = hand.borrow().cursor;
            match (&*event.key(), arrow(&event.key())) {
                _ if tool == Tool::Play || event.alt_key() => return,
                (_, Some(direction)) => {
                    let cell = cursor.neighbour(direction).unwrap_or(cursor);
                    feel.emit(Touch::Over(cell));
                    let selector = format!("[data-cell='{}']", cell.index());
                    browser::focus(
                        grid.cast::<Element>()
                            .and_then(|g| g.query_selector(&selector).ok()?),
                    );
                }
                ("Enter" | " ", _) => [Touch::Down(cursor), Touch::Up]
                    .into_iter()
                    .for_each(|t| feel.emit(t)),
                ("Escape", _) => feel.emit(Touch::Cancel),
                _ => return,
            }
            event.prevent_default();
        }
    });

    let hand = *hand.borrow();
    let gridcell = |cell: Cell| {
        let is_held = hand.held.is_some_and(|(from, _)| from == cell);
        let ghost = hand.held.filter(|_| cell == hand.cursor && !is_held);
        let name = props.picture.describe(cell) + if is_held { ", picked up" } else { "" };
        let class = classes!(
            is_held.then_some("held"),
            (props.picture.board[cell] != Piece::Empty).then_some("occupied")
        );
        html! {
            <div role="gridcell" {class} aria-label={name} data-cell={cell.index().to_string()}
                tabindex={if cell == hand.cursor { "0" } else { "-1" }}>
                {ghost.map(|(_, piece)| icon(piece.name()))}
            </div>
        }
    };
    let numbers = |class: &'static str| {
        html! {
            <div {class} aria-hidden="true">for number in 0..SIZE { <span>{number}</span> }</div>
        }
    };
    let class = match props.tool {
        Tool::Play => "playing",
        Tool::Move => "moving",
        Tool::Paint(_) | Tool::Target => "painting",
    };
    html! {
        <div class="board">
            {numbers("column-numbers")}
            {numbers("row-numbers")}
            {picture::draw(&props.picture, props.motion)}
            <div ref={grid} role="grid" aria-label="Board" aria-describedby="tool-help" {class}
                {onpointerdown} {onpointermove} {onkeydown} {onclick}
                onpointerup={feel.reform(|_| Touch::Up)} onpointercancel={feel.reform(|_| Touch::Cancel)}>
                for row in 0..SIZE {
                    <div role="row">{for Cell::all().skip(row * SIZE).take(SIZE).map(gridcell)}</div>
                }
            </div>
        </div>
    }
}

fn cell_under(grid: &Element, event: &PointerEvent) -> Option<Cell> {
    let area = grid.get_bounding_client_rect();
    let index = |place: i32, start: f64, size: f64| {
        let share = (f64::from(place) - start) / size;
        (share >= 0.0).then_some((share * SIZE as f64) as usize)
    };
    Cell::new(
        index(event.client_y(), area.top(), area.height())?,
        index(event.client_x(), area.left(), area.width())?,
    )
}

/// The cells on a straight line, both ends included.
fn line(from: Cell, to: Cell) -> impl Iterator<Item = Cell> {
    let steps = from
        .row()
        .abs_diff(to.row())
        .max(from.column().abs_diff(to.column()))
        .max(1);
    let between =
        move |a: usize, b: usize, step: usize| (a * (steps - step) + b * step + steps / 2) / steps;
    (0..=steps).filter_map(move |step| {
        Cell::new(
            between(from.row(), to.row(), step),
            between(from.column(), to.column(), step),
        )
    })
}
