//! The lab as components read it.

use std::cell::{Ref, RefCell};
use std::rc::Rc;

use gridstep_course::Document;

use crate::lab::Lab;

/// Shared, since a machine is too large to copy for each frame. The version tells of a change.
#[derive(Clone)]
pub struct Panel {
    lab: Rc<RefCell<Lab>>,
    version: u32,
}

impl Panel {
    pub(super) fn new(document: Rc<Document>) -> Self {
        Self {
            lab: Rc::new(RefCell::new(Lab::new(document))),
            version: 0,
        }
    }

    pub fn lab(&self) -> Ref<'_, Lab> {
        self.lab.borrow()
    }

    pub(super) fn change(&mut self, change: impl FnOnce(&mut Lab)) {
        self.version = self.version.wrapping_add(1);
        change(&mut self.lab.borrow_mut());
    }
}

impl PartialEq for Panel {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.lab, &other.lab) && self.version == other.version
    }
}
