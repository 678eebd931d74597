//! Playing and editing the level: the four controls, moves by hand, the tools and the game.

pub mod puzzle;

use gridstep_document::gallery;
use gridstep_grid::{Board, Cell, Command, Level, Piece, Rules};
use gridstep_language::Goal;
use gridstep_text::counted;

use crate::code::{CodeScreen, Request};
use crate::session::{Action, Edit, Snapshot};
use crate::{Control, Effect, Mode, Notice, Screen, Target, Workbench};
use puzzle::Wish;

/// What a press on the board does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// Nothing on the board can be edited, so a stray click or drag changes nothing.
    Play,
    /// Picks a piece up and puts it down, by dragging or by two presses.
    Move,
    Paint(Piece),
    /// Sets targets, or clears them in a stroke that starts on one.
    Target,
}

impl Workbench {
    pub fn tool(&self) -> Tool {
        match self.tool {
            _ if self.session().is_locked() => Tool::Play,
            Tool::Paint(piece) if self.level().is_some_and(|level| !level.rules.allows(piece)) => {
                Tool::Move
            }
            tool => tool,
        }
    }

    /// Whether a tap beside the player is a move. A presenter touches the board only to point at it.
    pub fn plays_by_tap(&self) -> bool {
        self.mode != Mode::Presenting && self.code_screen().is_none_or(CodeScreen::plays_by_keys)
    }

    /// There is nothing to do with an empty board but edit it.
    pub(crate) fn first_tool(&self) -> Tool {
        match self.level() {
            Some(level) if level.board == Board::EMPTY && self.mode == Mode::Full => {
                Tool::Paint(level.rules.player())
            }
            _ => Tool::Play,
        }
    }

    pub(crate) fn ask_solver(&mut self, wish: Wish) {
        if let Some(playback) = self
            .workspace
            .session
            .playback()
            .filter(|_| self.has_solver())
        {
            self.puzzle.ask(wish, playback);
        }
    }

    pub(crate) fn control(&mut self, control: Control) {
        if self.screen != Screen::Play {
            return self.ask(match control {
                Control::RunOrPause => Request::RunOrPause,
                Control::Step => Request::Go(Goal::StepInto),
                Control::Back => Request::Go(Goal::StepBack),
                Control::Reset => Request::Reset,
            });
        }
        let step = self.session().step();
        self.workspace.session.apply(match control {
            Control::RunOrPause => Action::RunOrPause,
            Control::Step => Action::Seek(step + 1),
            Control::Back => Action::Seek(step.saturating_sub(1)),
            Control::Reset => Action::Seek(0),
        });
    }

    pub(crate) fn act_on_level(&mut self, action: Action) {
        match action {
            // On the code screen, a move by hand is a key for the program.
            Action::Record(command) if self.screen != Screen::Play => {
                if let Some(level) = self.level() {
                    self.ask(Request::PlayKeys(level.rules.key_for(command).into()));
                }
            }
            Action::Record(command) => self.record_move(command),
            action => self.workspace.session.apply(action),
        }
    }

    /// Editing is aimed at the starting board, so that is the one to show.
    pub(crate) fn choose_tool(&mut self, tool: Tool) {
        if tool == Tool::Play {
            self.effects.push(Effect::Focus(Target::Board));
        } else {
            self.workspace.session.apply(Action::Seek(0));
            self.ask(Request::Reset);
        }
        self.tool = tool;
    }

    /// A variant of the same game keeps the board. Another game opens its sample.
    pub(crate) fn choose_rules(&mut self, rules: Rules) {
        self.effects.push(Effect::Focus(Target::Board));
        if let Some(level) = self.level()
            && rules.or_variant(level.rules).is_ok()
            && !self.session().is_locked()
        {
            let pieces = Cell::all().map(|cell| level.board[cell]);
            let removed: Vec<Piece> = pieces.filter(|&piece| !rules.allows(piece)).collect();
            let before = self.session().snapshot();
            self.workspace
                .session
                .apply(Action::Edit(Edit::Rules(rules)));
            if let Some(piece) = removed.first() {
                let (game, pieces) = (rules.name, counted(removed.len(), piece.name()));
                self.tell_of_change(format!("Removed {pieces}, as {game} has none."), before);
            }
        } else {
            self.open_gallery_level(sample_of(rules).id);
        }
    }

    /// Tells of a change to the level that the person may not have meant.
    pub(crate) fn tell_of_change(&mut self, news: String, before: Option<Snapshot>) {
        let notice = Notice::news(news);
        let change = before.and_then(|before| self.session().change_since(before));
        self.workspace.notice = Some(match change {
            Some(change) => notice.offering("Undo that", Action::Revert(change)),
            None => notice,
        });
    }

    fn record_move(&mut self, command: Command) {
        let Some(playback) = self.playback().filter(|playback| playback.can_record()) else {
            return;
        };
        let before = self.session().snapshot();
        let (level, later) = (
            &*playback.level,
            playback.script.commands().len() - playback.step,
        );
        if later == 0 {
            let workspace = &mut self.workspace;
            workspace.session.apply(Action::Record(command));
            if let Some(change) = workspace.notice.as_mut().and_then(Notice::change_to_undo)
                && let Some(level) = &workspace.session.document().level
            {
                change.take_in(&level.moves);
            }
        } else if Some(level) == self.session().original().level.as_ref() && is_in_gallery(level) {
            // The gallery still has the sample's moves, and they make no sense after another one.
            self.workspace.session.record_over(command);
            let news = "You are playing now, so your moves replace the sample's.";
            self.tell_of_change(news.into(), before);
        } else {
            self.workspace.session.apply(Action::Record(command));
            let later = counted(later, "later move");
            self.tell_of_change(format!("Your move was put in front of {later}."), before);
        }
    }
}

pub(crate) fn is_in_gallery(level: &Level) -> bool {
    gallery::levels().any(|entry| entry.level == *level)
}

/// The first level of a game in the gallery.
pub(crate) fn sample_of(rules: Rules) -> gallery::Entry {
    let sample = gallery::levels().find(|entry| entry.level.rules == rules);
    sample.expect("levels/ has a level of each game")
}

/// Whether a level is its game's sample, unchanged. Nobody's work is lost with such a level.
pub(crate) fn is_sample(level: &Level) -> bool {
    sample_of(level.rules).level == *level
}
