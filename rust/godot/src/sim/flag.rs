use std::cell::Cell;

/// Marks work that runs scripts, so that a script which calls back in does not start it again.
#[derive(Default)]
pub struct Flag(Cell<bool>);

/// Lowers its flag when it is dropped.
pub struct Raised<'a>(&'a Flag);

impl Flag {
    /// `None` if it is raised already.
    pub fn raise(&self) -> Option<Raised<'_>> {
        (!self.0.replace(true)).then(|| Raised(self))
    }

    pub fn is_raised(&self) -> bool {
        self.0.get()
    }
}

impl Drop for Raised<'_> {
    fn drop(&mut self) {
        self.0.0.set(false);
    }
}
