//! Whether the level can be won, how the script compares with the shortest way, and Hint and Solve.

use gridstep_grid::{Command, Direction, Position, Solver, Verdict, script};
use yew::prelude::*;

use super::SessionProps;
use super::widgets::{Button, counted, icon};
use crate::app::{Message, Send};
use crate::browser::pump::Job;
use crate::state::editing::Edit;
use crate::state::session::{Action, View};

#[derive(Clone, Copy, PartialEq)]
enum Wish {
    Hint,
    Solve,
}

const GAVE_UP: &str =
    "The solver gave up at its limit of 1,000,000 positions, so there may be a solution or none.";

#[component]
pub fn Puzzle(SessionProps { view, send }: &SessionProps) -> Html {
    let level = view.level();
    let start = view.play().map(|play| play.position(0));
    let of_level = use_verdict(view, start);
    // A wish is about one position, and lapses when the board shows another.
    let wish = use_state(|| None::<(Wish, Position)>);
    let wished = wish.filter(|(_, position)| Some(*position) == view.position());
    let of_position = use_verdict(view, wished.map(|(_, position)| position));
    use_effect_with((wished, of_position.clone()), {
        let (view, send, wish) = (view.clone(), send.clone(), wish.clone());
        move |(wished, verdict)| {
            if let (Some((Wish::Solve, _)), Some(Verdict::Solution(moves))) = (wished, verdict) {
                wish.set(None);
                play_out(&view, moves, &send);
            }
        }
    });
    let won_after = use_memo((view.play.clone(), level.targets), |(play, targets)| {
        play.as_ref().as_ref().ok()?.first_win(*targets)
    });
    if start.is_none() || level.rules.has_targets && level.targets.is_empty() {
        return html! {};
    }
    let (tone, text) = match wished {
        Some(_) => about_position(of_position),
        None => about_level(of_level, won_after.filter(|&steps| steps <= view.step)),
    };
    let button = |label, own: Wish| {
        let (wish, position) = (wish.clone(), view.position());
        Button::new(
            label,
            (move |_| wish.set(position.map(|position| (own, position)))).into(),
        )
    };
    html! {
        <div class="puzzle heading">
            {icon(tone)}
            <p aria-live="polite">{text}</p>
            {button("Hint", Wish::Hint).html()}
            {button("Solve", Wish::Solve).html()}
        </div>
    }
}

/// Searches from a position in the background. `None` until there is a verdict.
#[hook]
fn use_verdict(view: &View, from: Option<Position>) -> Option<Verdict> {
    let question = (view.level().rules, view.level().targets, from);
    let answer = use_state(|| None);
    use_effect_with(question, {
        let answer = answer.clone();
        move |&question @ (rules, targets, from)| {
            let job = from.map(|position| {
                let mut solver = Solver::new(rules, &position, targets);
                Job::start(
                    move || solver.advance(5_000),
                    move |verdict| answer.set(Some((question, verdict))),
                )
            });
            move || drop(job)
        }
    });
    let (asked, verdict) = (*answer).clone()?;
    (asked == question).then_some(verdict)
}

fn about_level(verdict: Option<Verdict>, won_after: Option<usize>) -> (&'static str, String) {
    let moves = |count: usize| counted(count, "move");
    match (verdict, won_after) {
        (Some(Verdict::Solution(best)), _) if best.is_empty() => {
            ("warning", "This level is won before the first move.".into())
        }
        (Some(Verdict::Solution(best)), Some(taken)) if taken == best.len() => (
            "star",
            format!("Won in {}: no way is shorter.", moves(taken)),
        ),
        (Some(Verdict::Solution(best)), Some(taken)) => (
            "star",
            format!(
                "Won in {}. The shortest way takes {}.",
                moves(taken),
                best.len()
            ),
        ),
        (_, Some(taken)) => ("star", format!("Won in {}.", moves(taken))),
        (Some(Verdict::Solution(best)), None) => (
            "bulb",
            format!("The shortest way to win takes {}.", moves(best.len())),
        ),
        (Some(Verdict::GaveUp), None) => ("info", GAVE_UP.into()),
        (Some(_), None) => ("warning", "This level cannot be won.".into()),
        (None, None) => ("bulb", "Looking for a solution…".into()),
    }
}

fn about_position(verdict: Option<Verdict>) -> (&'static str, String) {
    match verdict {
        Some(Verdict::Solution(moves)) => match moves.first() {
            Some(first) => (
                "bulb",
                format!(
                    "Go {}. From here it takes {}.",
                    first.word(),
                    counted(moves.len(), "move")
                ),
            ),
            None => ("star", "It is won already.".into()),
        },
        Some(Verdict::GaveUp) => ("info", GAVE_UP.into()),
        Some(_) => ("warning", "There is no solution from here.".into()),
        None => ("bulb", "Looking for a solution…".into()),
    }
}

/// Puts a solution in place of the moves still to come, which become comments, and runs it.
fn play_out(view: &View, solution: &[Direction], send: &Send) {
    if solution.is_empty() {
        return;
    }
    let level = view.level();
    let (played, to_come) = level.moves.split_at(view.played_text_end());
    let mut moves = played.to_string();
    for &direction in solution {
        script::append(&mut moves, level.rules, Command::Go(direction));
    }
    for line in to_come
        .lines()
        .map(str::trim)
        .filter(|line| !line.is_empty())
    {
        moves.extend([
            if line.starts_with("//") {
                "\n"
            } else {
                "\n// "
            },
            line,
        ]);
    }
    send.emit(Message::from(Edit::ReplaceMoves(moves)));
    send.emit(Action::RunOrPause.into());
}
