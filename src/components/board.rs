//! The board: a picture, under a grid of cells that takes the pointer and the keyboard.

use gridstep_grid::{Cell, Piece, SIZE};
use web_sys::Element;
use yew::prelude::*;

use super::scene::Scene;
use super::widgets::{icon, when};
use crate::app::input::arrow;
use crate::browser;
use crate::state::editing::Edit;
use crate::state::undo::Gesture;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// The board follows a program, and cannot be edited.
    Watch,
    /// Arrow keys play moves. Pieces can still be dragged.
    Play,
    /// Picks a piece up and puts it down, by dragging or by two presses.
    Carry,
    Paint(Piece),
    /// Sets targets, or clears them in a stroke that starts on one.
    Target,
}

#[derive(Properties, PartialEq)]
pub struct Props {
    pub scene: Scene,
    pub tool: Tool,
    pub onedit: Callback<Edit>,
}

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
    fn feel(
        &mut self,
        touch: Touch,
        Props {
            scene,
            tool,
            onedit,
        }: &Props,
    ) {
        let (last, was_down) = (self.cursor, self.is_down);
        match touch {
            Touch::Down(cell) => {
                (self.cursor, self.is_down, self.strokes) = (cell, true, self.strokes + 1);
                self.started_on_target = scene.targets.contains(cell);
                self.held = match (tool, self.held) {
                    (Tool::Paint(_) | Tool::Target | Tool::Watch, _) => None,
                    (_, Some((from, _))) if from == cell => None,
                    (_, None) => {
                        Some((cell, scene.board[cell])).filter(|(_, p)| *p != Piece::Empty)
                    }
                    (_, held) => held,
                };
            }
            Touch::Over(cell) => self.cursor = cell,
            Touch::Up => {
                self.is_down = false;
                match self.held {
                    Some((from, piece)) if was_down && from != last => {
                        self.held = None;
                        onedit.emit(Edit::Carry {
                            piece,
                            from,
                            to: last,
                        });
                    }
                    _ if *tool != Tool::Carry => self.held = None,
                    _ => {}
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
                    onedit.emit(Edit::Paint {
                        cell,
                        piece,
                        gesture,
                    });
                }
                Tool::Target => onedit.emit(Edit::Target {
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
    let grid = use_node_ref();
    let feel = Callback::from({
        let hand = hand.clone();
        let props = Props {
            scene: props.scene.clone(),
            tool: props.tool,
            onedit: props.onedit.clone(),
        };
        move |touch: Touch| {
            // An edit may draw the board again before this returns, so the hand is not kept borrowed.
            let mut changed = *hand.borrow();
            changed.feel(touch, &props);
            hand.replace(changed);
            redraw.force_update();
        }
    });
    use_effect_with(props.tool, {
        let feel = feel.clone();
        move |_| feel.emit(Touch::Cancel)
    });
    let onpointerdown = when(&feel, {
        let grid = grid.clone();
        move |event: PointerEvent| {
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
    let onkeydown = Callback::from({
        let (grid, hand, feel, tool) = (grid.clone(), hand.clone(), feel.clone(), props.tool);
        move |event: KeyboardEvent| {
            let cursor = hand.borrow().cursor;
            match (&*event.key(), arrow(&event.key())) {
                _ if matches!(tool, Tool::Play | Tool::Watch) || event.alt_key() => return,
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
        let name = props.scene.describe(cell) + if is_held { ", picked up" } else { "" };
        let class = classes!(
            is_held.then_some("held"),
            (props.scene.board[cell] != Piece::Empty).then_some("occupied")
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
        Tool::Watch => "playing watching",
        Tool::Play => "playing",
        Tool::Carry => "carrying",
        Tool::Paint(_) | Tool::Target => "painting",
    };
    html! {
        <div class="board">
            {numbers("column-numbers")}
            {numbers("row-numbers")}
            {props.scene.picture()}
            <div ref={grid} role="grid" aria-label="Board" aria-describedby="tool-help" {class}
                {onpointerdown} {onpointermove} {onkeydown}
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
