//! A timer that runs at a speed, or not at all.

use gloo_timers::callback::Interval;
use gridstep_workbench::Speed;
use yew::Callback;

pub struct Ticker {
    on_tick: Callback<()>,
    running: Option<(Speed, Interval)>,
}

impl Ticker {
    pub fn new(on_tick: Callback<()>) -> Self {
        Self {
            on_tick,
            running: None,
        }
    }

    pub fn keep(&mut self, speed: Option<Speed>) {
        if speed != self.running.as_ref().map(|(own, _)| *own) {
            let on_tick = self.on_tick.clone();
            let timer =
                |speed: Speed| Interval::new(speed.tick_milliseconds(), move || on_tick.emit(()));
            self.running = speed.zip(speed.map(timer));
        }
    }
}
