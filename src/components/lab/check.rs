//! The student's check, kept current as the source changes.

use gridstep_course::check::{self, Options, Report};
use web_sys::{Element, ScrollIntoViewOptions, ScrollLogicalPosition};
use yew::prelude::*;

use super::{Props, asking, call::Call};
use crate::browser::pump::Job;
use crate::components::report;
use crate::components::widgets::said;
use crate::lab::Request;

pub struct Check {
    /// The version of the source and the options that the job is about.
    question: Option<(u32, u32, Options)>,
    job: Option<Job>,
    /// While the job runs, the one before.
    report: Option<Report>,
    section: NodeRef,
}

impl Component for Check {
    type Message = Report;
    type Properties = Props;

    fn create(context: &Context<Self>) -> Self {
        let mut check = Self {
            question: None,
            job: None,
            report: None,
            section: NodeRef::default(),
        };
        Component::changed(&mut check, context, context.props());
        check
    }

    fn changed(&mut self, context: &Context<Self>, _: &Props) -> bool {
        let lab = context.props().panel.lab();
        let options = lab.check_options();
        let question = Some((context.props().opened, lab.sources.version, options));
        if self.question != question {
            self.question = question;
            let mut check = check::Check::new(lab.sources.code(), &options);
            let link = context.link().clone();
            self.job = Some(Job::start(
                move || check.advance(check::SLICE),
                move |report| link.send_message(report),
            ));
        }
        true
    }

    fn update(&mut self, _: &Context<Self>, report: Report) -> bool {
        (self.job, self.report) = (None, Some(report));
        true
    }

    /// On a narrow screen the results lie far below their button.
    fn rendered(&mut self, _: &Context<Self>, is_first: bool) {
        if let (true, Some(section)) = (is_first, self.section.cast::<Element>()) {
            let options = ScrollIntoViewOptions::new();
            options.set_block(ScrollLogicalPosition::Center);
            section.scroll_into_view_with_scroll_into_view_options(&options);
        }
    }

    fn view(&self, context: &Context<Self>) -> Html {
        let Props {
            panel, view, send, ..
        } = context.props();
        let lab = panel.lab();
        let debug = send.reform(|case| Request::Debug(case).into());
        let choose = send.reform(|options| Request::Check(options).into());
        let (headline, routines) = match &self.report {
            Some(own) => (
                report::headline(own),
                report::report(own, Some(lab.sources.code()), None, &debug),
            ),
            None => (said("run", "Checking…", html! {}), html! {}),
        };
        html! {
            <section ref={&self.section} class="check card" aria-label="Results of the check" aria-busy={self.job.as_ref().map(|_| "true")}>
                <div class="heading">
                    <h2>{"Check"}</h2>
                    {asking("Back to the machine", send, Request::HideCheck).icon("close").class("quiet").html()}
                </div>
                <div role="status">{headline}</div>
                {routines}
                <div class="controls">{report::options(lab.check_options(), &choose)}</div>
                if let Some(assignment) = self.report.as_ref().and_then(|own| own.assignment) {
                    <Call panel={panel.clone()} {assignment} position={view.position()} {debug} />
                }
            </section>
        }
    }
}
