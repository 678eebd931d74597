//! Which level a program has: none, the one that suits its game, or the one that its files hold.

use gridstep_grid::{Board, Cell, Level, Rules};

use super::CodeScreen;
use crate::Workbench;
use crate::play::{is_in_gallery, is_sample, sample_of};
use crate::session::{Action, Edit};

impl Workbench {
    /// Whether the program has an assignment to be checked against.
    pub fn offers_check(&self) -> bool {
        (self.code_screen()).is_some_and(|screen| screen.assignment().is_some())
    }

    /// The level for a new program: the one that is wanted, or else the one shown if the program's game
    /// can play it, or else that game's sample. A program that plays no game gets only one that is wanted.
    pub(crate) fn level_for(&self, game: Option<Rules>, wanted: Option<Level>) -> Option<Level> {
        let Some(rules) = game else { return wanted };
        let playable = wanted
            .as_ref()
            .or(self.level())
            .and_then(|level| played_by(rules, level));
        playable.or(wanted).or_else(|| Some(sample_of(rules).level))
    }

    /// Gives a level to a program that has come to use the board: the one that it began with, or a sample.
    pub(crate) fn give_level_to_game(&mut self) {
        let game = self.code_screen.as_ref().and_then(CodeScreen::game);
        let Some(rules) = game.filter(|_| self.level().is_none()) else {
            return;
        };
        let original = self.session().original().level.as_ref();
        let level = original.and_then(|level| played_by(rules, level));
        (self.workspace.session).set_level(level.or_else(|| Some(sample_of(rules).level)), 0);
        self.follow_session();
    }

    /// Takes the sample away from files that have stopped using the board. Any other level is someone's
    /// work or choice, so it stays in the draft.
    pub(super) fn drop_unused_sample(&mut self) {
        let is_lesson = self.session().lesson().is_some() && self.exercise().is_none();
        let is_unused =
            self.level_in_sight().is_none() && self.editing().is_some_and(|own| !own.has_errors());
        if is_unused && !is_lesson && self.level().is_some_and(is_sample) {
            self.workspace.session.set_level(None, 0);
            self.follow_session();
        }
    }

    /// Shows the level in a file that is new, or whose level has changed. A new name is no change.
    pub(super) fn show_changed_level(&mut self, before: &[(String, Level)]) {
        let now = self.own_levels();
        let is_gone = |old: &String| now.iter().all(|(name, _)| name != old);
        let changed = now.iter().find(|(name, level)| {
            let mut alike = before.iter().filter(|(_, old)| old.board == level.board);
            !alike.any(|(old, _)| old == name || is_gone(old))
        });
        if let Some((_, level)) = changed {
            self.show_own_level(level.board);
        }
    }

    /// Shows a board that one of the files holds, and says so, unless it is there already.
    pub(crate) fn show_own_level(&mut self, board: Board) {
        let own = self.own_levels().iter().find(|(_, own)| own.board == board);
        if let Some((name, level)) = own.cloned()
            && !self.session().is_locked()
            && self.level().is_some_and(|shown| shown.board != board)
        {
            let before = self.session().snapshot();
            self.put_on_board(level);
            self.tell_of_change(format!("The board now shows the level in {name}."), before);
        }
    }

    pub(super) fn own_levels(&self) -> &[(String, Level)] {
        (self.code_screen.as_ref()).map_or(&[], |screen| &screen.own_levels)
    }

    /// A level of the same game only lends its board, so the title and the moves stay. One of another
    /// game replaces those too, so the person's own level is left in its draft.
    pub(super) fn put_on_board(&mut self, own: Level) {
        let Some(shown) = self.level() else { return };
        let edit = match own.rules.or_variant(shown.rules) {
            Ok(rules) => Edit::Board(rules, own.board),
            Err(_) => {
                if !is_in_gallery(shown) {
                    self.workspace.branch();
                }
                Edit::Level(own.into())
            }
        };
        self.workspace.session.apply(Action::Edit(edit));
    }
}

/// The level under a game's rules, if it is of that game and has no piece that the rules lack.
fn played_by(rules: Rules, level: &Level) -> Option<Level> {
    let fits = rules.or_variant(level.rules).is_ok()
        && Cell::all().all(|cell| rules.allows(level.board[cell]));
    fits.then(|| Level {
        rules,
        ..level.clone()
    })
}
