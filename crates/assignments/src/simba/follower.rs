//! Draws the jungle that a running program keeps, and shows where it first breaks the rules.

use gridstep_grid::Piece;
use gridstep_judge::{Follower, LiveBoard, Misplay, lc3};
use gridstep_language::{Debugger, Stop};

use super::{JungleLayout, Referee, Scene};

pub(super) struct JungleFollower {
    pub layout: JungleLayout,
    /// There is one where the program plays a whole game on a jungle that is known.
    pub referee: Option<Referee>,
}

impl Follower for JungleFollower {
    fn run(&mut self, debugger: &mut dyn Debugger, budget: u64) -> Stop {
        match (&mut self.referee, lc3::interactive_mut(debugger)) {
            (Some(referee), Some(own)) => referee.run(&mut own.debugger, budget),
            _ => debugger.run(budget),
        }
    }

    fn board(&self, debugger: &dyn Debugger) -> Option<LiveBoard> {
        let machine = lc3::interactive(debugger)?.machine();
        let scene = Scene::read(machine, &self.layout);
        let mismatch = (self.referee.as_ref()).and_then(|referee| referee.mismatch(machine));
        let first = mismatch.and_then(|mismatch| mismatch.differences.first());
        let picture = scene.picture_marking(first.map(|difference| difference.spot).into_iter());
        let mut caption = String::from("This is `GRID` in the program's memory.");
        if let Some(cell) = (scene.position()).filter(|&cell| picture.board[cell] == Piece::Simba) {
            caption += &format!(" Simba is at {cell}.");
        }
        if let Some(lives) = scene.lives() {
            caption += &format!(" Lives: {lives}.");
        }
        let write = first.and_then(|difference| difference.write);
        let misplay = mismatch.map(|mismatch| Misplay {
            text: match mismatch.keys {
                0 => format!("After loading, {}.", mismatch.words),
                keys => format!("After key {keys}, {}.", mismatch.words),
            },
            step: write.map_or(mismatch.step, |write| write.step - 1),
            is_write: write.is_some(),
        });
        Some(LiveBoard {
            picture,
            caption,
            moves_played: None,
            misplay,
        })
    }
}
