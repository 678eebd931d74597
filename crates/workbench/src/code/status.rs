//! The code screen's one status line.

use gridstep_language::{Finding, Goal, Place, Settings, Site, Stop};
use gridstep_text::{capitalised, counted, grouped, sentence};

use super::{CodeScreen, Request, Run, RunState, Tab};
use crate::{FileAction, Notice, Tone, sentences};

impl CodeScreen {
    pub fn status(&self) -> Notice {
        if let Some(remark) = &self.remark {
            return Notice::news(remark);
        }
        let errors = self
            .editing
            .diagnostics()
            .filter(|(_, one)| one.is_error())
            .count();
        match &self.run {
            Some(run) if let Some((path, searched)) = &run.sought => {
                let name = self.watch_name(path).unwrap_or(path.clone());
                let [searched, all] = [*searched, run.debugger().timeline().now].map(grouped);
                let text =
                    format!("Looking for what wrote {name}: {searched} of {all} steps searched.");
                Notice::new(Tone::Running, text).offering("Stop looking", Request::Pause)
            }
            Some(run) if run.state == RunState::Ready => {
                self.with_stand_ins(self.before_the_run(run))
            }
            Some(run) if !self.is_out_of_date() || run.state == RunState::Running => {
                self.with_stand_ins(self.in_the_run(run))
            }
            _ if errors > 0 => Notice::problem(format!("Fix {} to run.", counted(errors, "error"))),
            _ => Notice::news("You have made changes since this run began. Run starts it again.")
                .offering("Restart without running", Request::Restart),
        }
    }

    /// "line 12", with the file where there are several, or else the address.
    pub fn describe(&self, site: &Site) -> String {
        match (self.line_of(site), &self.code().files[..]) {
            (Some(line), [only]) if only.name == line.file => format!("line {}", line.number),
            (Some(line), _) => format!("line {} of {}", line.number, line.file),
            (None, _) => (site.address).map_or("the library".into(), |at| format!("x{at:04X}")),
        }
    }

    fn before_the_run(&self, run: &Run) -> Notice {
        if let Some(reason) = &run.loaded.level_refusal {
            return Notice::new(Tone::Warning, reason);
        }
        let is_other_board = (self.document().level.iter())
            .any(|shown| (self.own_levels.iter()).all(|(_, own)| own.board != shown.board));
        for (file, analysis) in self.editing.files() {
            let name = &file.name;
            match &analysis.level {
                _ if analysis.has_starters_level => {}
                Some(Ok(own)) if is_other_board => {
                    let text =
                        format!("The board differs from the one in {name}. Run uses the board.");
                    return Notice::new(Tone::Warning, text).offering(
                        format!("Use {name}"),
                        FileAction::UseOwnLevel(own.clone().into()),
                    );
                }
                Some(Err(error)) => {
                    let text = format!("The board in {name} cannot be read. {}", sentences(error));
                    return Notice::new(Tone::Warning, text);
                }
                _ => {}
            }
        }
        Notice::news(match self.first_task {
            Some(name) => format!("`{name}` is not written yet. Write it, then press Check."),
            None if self.uses_board() => "Ready. Run plays the level on the board.".into(),
            None => "Ready to run.".into(),
        })
    }

    fn while_running(&self, run: &Run) -> Notice {
        let Some(report) = self.long_run.report() else {
            return Notice::new(Tone::Running, "Running.");
        };
        let mut text = String::from("Still running");
        if report.is_printing {
            text += " and printing";
        }
        if let Some(lines) = (report.lines).and_then(|ends| self.describe_lines(run, ends)) {
            text += &format!(", mostly on {lines}");
        }
        text += ". If it should have ended, press Pause, then Step to see why it goes on.";
        let warnings = run.debugger().passed_warnings();
        match warnings.iter().find(|one| one.code == "output-limit") {
            Some(limit) => Notice::new(
                Tone::Warning,
                format!("{text} {}", sentence(&limit.message)),
            ),
            None => Notice::new(Tone::Running, text),
        }
    }

    /// "lines 4 to 6", with the file where there are several.
    fn describe_lines(&self, run: &Run, (top, bottom): (Place, Place)) -> Option<String> {
        let (top, bottom) = (run.line_now(top)?, run.line_now(bottom)?);
        let file = match self.code().files.len() {
            1 => String::new(),
            _ => format!(" of {}", top.file),
        };
        Some(match top == bottom {
            true => format!("line {}{file}", top.number),
            false => format!("lines {} to {}{file}", top.number, bottom.number),
        })
    }

    fn in_the_run(&self, run: &Run) -> Notice {
        let RunState::Stopped(stop) = &run.state else {
            return self.while_running(run);
        };
        let here = self.describe(&run.debugger().site());
        let misplay = run.loaded.board().and_then(|board| board.misplay);
        let mut notice = match (stop, misplay) {
            (Stop::Input | Stop::Halted, Some(misplay)) => {
                let label = match misplay.is_write {
                    true => "Go to the line that wrote it",
                    false => "Go to that moment",
                };
                return Notice::problem(misplay.text)
                    .offering(label, Request::Go(Goal::Seek(misplay.step)));
            }
            (Stop::Warning(finding), _) => {
                return self
                    .explain(Tone::Warning, finding)
                    .offering("Continue", Request::Continue { mute: false })
                    .offering(
                        "Don't stop for this again",
                        Request::Continue { mute: true },
                    );
            }
            (Stop::Fault(finding), _) => return self.explain(Tone::Bad, finding),
            (Stop::Breakpoint, _) if let Some((name, _)) = run.loaded.stub_here() => {
                let text = format!("`{name}` is not written yet, so it does nothing.");
                return Notice::new(Tone::Warning, text)
                    .offering("Write it", Request::GoToName(name.into()))
                    .offering("Go on without it", Request::RunOrPause);
            }
            (Stop::Input, None) => match run.debugger().end_of_input() {
                Some(key) => Notice::new(
                    Tone::Waiting,
                    "Waiting for input. Type a line, then press Enter.",
                )
                .offering("End the input", Request::Type(key.into())),
                None => Notice::new(Tone::Waiting, "Waiting for a key."),
            },
            (Stop::Halted, None) => ending(run),
            (Stop::Returned, _) => Notice::new(Tone::Paused, "The subroutine has returned."),
            (Stop::Done | Stop::Budget, _) => {
                Notice::new(Tone::Paused, format!("Paused at {here}."))
            }
            (Stop::Breakpoint, _) => Notice::new(
                Tone::Paused,
                format!("Stopped at the breakpoint on {here}."),
            ),
            (
                Stop::Watch {
                    name,
                    old,
                    new,
                    writer,
                },
                _,
            ) => {
                let text = match writer
                    .as_ref()
                    .map(|site| capitalised(&self.describe(site)))
                {
                    Some(writer) => format!("{writer} changed {name} from {old} to {new}."),
                    None => format!("{name} changed from {old} to {new}."),
                };
                Notice::new(Tone::Paused, text)
            }
        };
        if let (Stop::Done | Stop::Breakpoint, Some(returned)) = (stop, run.debugger().returned()) {
            notice.text = format!("{returned} {}", notice.text);
        }
        if let (Stop::Breakpoint, Some(line)) = (stop, self.current_line()) {
            let mut points = self.followed.1.iter();
            let point = points.rfind(|point| point.file == line.file && point.line == line.number);
            if let Some(doubt) = point.and_then(|point| run.doubt_condition(point)) {
                notice.tone = Tone::Warning;
                notice.text += &format!(" Check its condition. {doubt}");
            }
        }
        let warnings = run.debugger().passed_warnings();
        if let (Stop::Halted, Some(first)) = (stop, warnings.first()) {
            let count = counted(warnings.len(), "warning");
            notice.tone = Tone::Warning;
            notice.text += &format!(
                " It had {count}. {}",
                self.explain(Tone::Warning, first).text
            );
            notice = notice.offering("Go to that line", Request::GoToWarning(first.step));
        }
        if let (Stop::Halted, Some(note)) = (stop, run.debugger().closing_note()) {
            notice.text += &format!(" {note}");
        }
        if *stop == Stop::Halted
            && self.editing.tab.shows_machine()
            && run.debugger().console(0).0 > 0
        {
            notice = notice.offering("Show the output", Request::ShowTab(Tab::Console));
        }
        if let Some(verdict) = &run.loaded.verdict {
            // A program that ends well may still fail its case, so it gets no tick.
            if notice.tone == Tone::Good {
                notice.tone = Tone::Paused;
            }
            notice.text += &format!(" {verdict}");
            notice = notice.offering("Restart this case", Request::Restart);
        }
        notice
    }

    pub(super) fn explain(&self, tone: Tone, finding: &Finding) -> Notice {
        let site = capitalised(&self.describe(&finding.site));
        let notice = Notice::new(
            tone,
            format!("{site} (`{}`): {}", finding.code, finding.sentences()),
        );
        let privileged = Settings {
            ignore_privilege: true,
            ..self.code().settings
        };
        match finding.needs_privilege && self.makeup().ignore_privilege.is_none() {
            true => notice.offering("Ignore privilege", FileAction::SetSettings(privileged)),
            false => notice,
        }
    }
}

fn ending(run: &Run) -> Notice {
    match (run.loaded.has_right_report(), run.debugger().exit_status()) {
        (Some(true), _) => Notice::new(
            Tone::Good,
            "The program has ended, and its report is right for this level.",
        ),
        (Some(false), _) => Notice::new(
            Tone::Warning,
            "The program has ended, but its report is not the right one.",
        )
        .offering("See why", Request::ShowTab(Tab::Check)),
        (None, None) => Notice::new(Tone::Good, "Halted."),
        (None, Some(0)) => Notice::new(Tone::Good, "The program has ended."),
        (None, Some(status)) => Notice::news(format!(
            "The program has ended, with the exit status {status}."
        )),
    }
}
