//! A failing case in words and pictures, and the way back to it in the debugger.

use gridstep_grid::marking::{Explanation, Misreading};
use gridstep_grid::{Board, Command, Level, Picture, Play, Rules};
use gridstep_judge::c::{End, Harness, reads_garbage};
use gridstep_judge::output::{OutputMatch, shortened};
use gridstep_judge::slices::finish;
use gridstep_judge::{Build, Case, Exhibit, Failure, Figure, Loaded, Unchecked, Value};
use gridstep_language::{Finding, FindingKind};
use gridstep_text::{counted, grouped, sentence};
use serde::{Deserialize, Serialize};

use super::blame::topics_of;
use super::parts::Topic;
use super::tester::{LevelRun, Tester};
use super::{BoardFollower, Fault, FaultKind, setup};

/// What a [`Case`] holds.
#[derive(Serialize, Deserialize)]
struct SavedLevel {
    board: Board,
    moves: String,
    garbage_seed: Option<u64>,
}

/// The most moves that are spelled out under a picture.
const MOST_MOVES_LISTED: usize = 8;

/// Sets up a case of an earlier report, and tries it on the code as it is now.
pub(super) fn debug(build: &Build, case: &Case) -> Result<Loaded, String> {
    let unreadable = || "This case is not one of Blocks. Press Check again.".to_owned();
    let SavedLevel {
        board,
        moves,
        garbage_seed,
    } = case.read().ok_or_else(unreadable)?;
    let level = Level {
        moves,
        title: "A case from the check".into(),
        ..Level::new(Rules::BLOCKS, board)
    };
    let setup = setup(&level, garbage_seed).ok_or_else(unreadable)?;
    let play = Play::of(&level).map_err(|_| unreadable())?;
    let mut tester = Tester::new(build).map_err(Unchecked::sentence)?;
    tester.most_steps = Harness::STEPS_FOR_A_RETRY;
    let attempt = finish(tester.attempt(&level, garbage_seed));
    let verdict = match &attempt.fault {
        None => "It passes now.".into(),
        // The check waits longer, and so may yet pass it.
        Some(fault) if fault.end == End::OutOfTime => format!(
            "It is still running after {} steps. Press Check to see whether it finishes.",
            grouped(tester.most_steps)
        ),
        Some(fault) => format!("It still fails. {}", what_went_wrong(fault, false)),
    };
    let memory = garbage_seed.map_or("", |_| ", with garbage in unset memory");
    let mut loaded = tester.harness.debug(setup, "");
    loaded.verdict = Some(format!("{}{memory}. {verdict}", the_case(&play)));
    loaded.follower = Some(Box::new(BoardFollower::new(&level)));
    Ok(loaded)
}

/// All that is known of why a part fails.
pub(super) struct Evidence<'a> {
    pub build: &'a Build,
    pub topic: Topic,
    pub attempt: &'a LevelRun,
    /// What explains the program's longest wrong report.
    pub explanation: Option<&'a Explanation>,
    /// Warnings that right runs give too, and that so explain nothing.
    pub harmless: &'a [Finding],
}

impl Evidence<'_> {
    pub fn failure(&self) -> Option<Failure> {
        let fault = self.attempt.fault.as_ref()?;
        let (suspect, misreadings) = (self.suspect(), self.misreadings(fault));
        let case = the_case(&fault.play);
        let mut words = match self.topic {
            Topic::Safety => format!(
                "It works only by luck, when unset memory holds zeros. {case}, with garbage there."
            ),
            _ => format!("{case}."),
        };
        words += &format!(" {}", what_went_wrong(fault, self.topic == Topic::Report));
        if let Some(warning) = suspect.filter(|one| one.kind == FindingKind::Warning) {
            words += &format!(" {}", sentence(&warning.message));
        }
        if !misreadings.is_empty() {
            let deeds = Vec::from_iter(misreadings.iter().map(Misreading::to_string));
            words += &format!(" It seems that the program {}.", deeds.join(", and "));
        }
        let has_run_away = fault.end.is_endless();
        let help = match (suspect, misreadings.first()) {
            _ if has_run_away => Some(
                "check that each loop ends: to read the commands, loop while `fscanf` returns 1",
            ),
            (Some(finding), _) => Some(&*finding.help),
            (_, Some(misreading)) => Some(misreading.advice()),
            _ if self.topic == Topic::LongScripts => Some(
                "each move is right by itself, so check what one leaves for the next, and that every array has room",
            ),
            _ => None,
        };
        let place = match has_run_away {
            true => self.attempt.ran.place,
            false => suspect.and_then(|finding| finding.site.place),
        };
        Some(Failure {
            sentence: words,
            help: help.map(sentence),
            line: place.and_then(|place| self.build.line(place)),
            in_full: None,
            exhibits: self.exhibits(fault),
            case: Case::new(&SavedLevel {
                board: fault.level.board,
                moves: fault.level.moves.clone(),
                garbage_seed: self.attempt.garbage_seed,
            }),
        })
    }

    /// The finding that most likely explains the failure.
    fn suspect(&self) -> Option<&Finding> {
        let findings = || self.attempt.ran.findings.iter();
        let is_new = |one: &&Finding| {
            !(self.harmless.iter())
                .any(|old| (old.code, old.site.place) == (one.code, one.site.place))
        };
        let new_read = findings().filter(is_new).find(|one| reads_garbage(one));
        let fault = findings().find(|one| one.kind == FindingKind::Fault);
        match self.topic {
            Topic::Safety => new_read.or(findings().find(|one| reads_garbage(one))),
            Topic::Report => None,
            _ => fault.or(new_read).or(findings().find(is_new)),
        }
    }

    /// The misreadings in this part, if they explain the small level as well as the long one.
    fn misreadings(
        &self,
        Fault {
            play, comparison, ..
        }: &Fault,
    ) -> Vec<Misreading> {
        let fits = |why: &&Explanation| comparison.is_explained_by(play, &why.misreadings);
        let all = self
            .explanation
            .filter(fits)
            .into_iter()
            .flat_map(|why| &why.misreadings);
        all.copied()
            .filter(|&one| topics_of(one).contains(&self.topic))
            .collect()
    }

    fn exhibits(
        &self,
        Fault {
            level,
            play,
            comparison,
            ..
        }: &Fault,
    ) -> Vec<Exhibit> {
        let figure = |caption: &str, picture, note| Figure {
            caption: caption.into(),
            picture,
            note,
        };
        let [right, theirs] = comparison.pictures(level, play);
        let mut figures = vec![
            figure("The level", Picture::start_of(level), moves_in_words(play)),
            figure("Expected", right, String::new()),
        ];
        let is_whole = self.attempt.has_exited() && comparison.has_every_line();
        if is_whole {
            figures.push(figure("What it printed", theirs, String::new()));
        }
        let mut exhibits = vec![Exhibit::Boards(figures)];
        if !comparison.counts.is_empty() {
            let values = comparison.counts.iter().map(|count| Value {
                name: count.name.into(),
                expected: Some(count.expected.to_string()),
                actual: count.found.to_string(),
            });
            exhibits.push(Exhibit::Values(values.collect()));
        }
        if self.topic == Topic::Report || (self.attempt.has_exited() && !is_whole) {
            let printed = String::from_utf8_lossy(&self.attempt.ran.output);
            exhibits.push(Exhibit::Output {
                expected: Some(play.output(play.len())),
                actual: shortened(&printed),
                compare: OutputMatch::Lines,
            });
        }
        exhibits
    }
}

/// The move that goes wrong. A level is cut off after its first wrong move, so that is its last.
fn the_case(play: &Play) -> String {
    match play.step(play.len()) {
        None => "A level with no moves".into(),
        Some(step) => {
            let (number, way) = (grouped(play.len() as u64), direction(step.command));
            format!("Move {number}, {way} ({})", step.outcome.words)
        }
    }
}

fn moves_in_words(play: &Play) -> String {
    match play.len() {
        1..=MOST_MOVES_LISTED => {
            let words = Vec::from_iter(play.commands().iter().copied().map(direction));
            format!("{}: {}", counted(play.len(), "move"), words.join(", "))
        }
        moves => counted(moves, "move"),
    }
}

fn direction(command: Command) -> &'static str {
    match command {
        Command::Go(direction) => direction.word(),
        Command::Key(_) => "not a move",
    }
}

/// One sentence. Unless the form is in question, a wrong count or square comes before a slip.
fn what_went_wrong(fault: &Fault, is_about_form: bool) -> String {
    let comparison = &fault.comparison;
    match (&fault.end, fault.kind()) {
        (End::Crashed(why), _) => sentence(&format!("the program crashed: {why}")),
        (_, FaultKind::OutOfTime) => "The program did not finish.".into(),
        (_, kind @ FaultKind::TooMuchOutput) => format!("The program {kind}."),
        _ => {
            let squares = comparison.squares.len();
            let index = match (comparison.slips.first(), comparison.counts.first()) {
                (Some(slip), _) if is_about_form || squares + comparison.counts.len() == 0 => {
                    return sentence(&format!("in the output, {slip}"));
                }
                (_, Some(_)) => squares,
                _ => 0,
            };
            comparison
                .differences()
                .into_iter()
                .nth(index)
                .unwrap_or_default()
        }
    }
}
