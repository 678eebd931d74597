//! How the workbench drives a code screen.

use gridstep_document::Code;

use super::{CodeScreen, Request, lines};
use crate::Effect;
use crate::session::Session;

/// A language makes its own code screen, and the workbench changes it only through this trait. So
/// the workbench holds none of the screen's workings, which are downloaded with the language.
pub trait Driver {
    fn screen(&self) -> &CodeScreen;
    /// Takes up the session as it is now. A run that has begun is left alone, but for new settings.
    fn follow(&mut self, session: &Session);
    /// Gives the session other files. Each breakpoint stays with its line, and goes when that does.
    fn edit(&mut self, session: &mut Session, code: Code);
    fn handle(&mut self, request: Request);
    /// Does a little of a check, or of a run at full speed.
    fn work(&mut self);
    /// Takes the next steps of a run at less than full speed.
    fn tick(&mut self);
    fn take_effects(&mut self) -> Vec<Effect>;
}

impl Driver for CodeScreen {
    fn screen(&self) -> &CodeScreen {
        self
    }

    fn follow(&mut self, session: &Session) {
        self.take_up(session);
    }

    fn edit(&mut self, session: &mut Session, code: Code) {
        let before = session.playback().document.clone();
        lines::move_breakpoints(session.breakpoints_mut(), &before.code, &code);
        session.set_code(code);
        self.take_up(session);
    }

    fn handle(&mut self, request: Request) {
        self.answer(request);
    }

    fn work(&mut self) {
        self.do_some_work();
    }

    fn tick(&mut self) {
        self.run_slowly();
    }

    fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }
}
