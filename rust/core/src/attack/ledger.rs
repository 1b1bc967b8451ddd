use smallvec::SmallVec;

slotmap::new_key_type! {
    /// Something that enemies chase and hit.
    pub struct TargetId;
}

/// How a contact turned out. Either one uses up the attack's single resolution on that target.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Outcome {
    /// The target takes the damage and its effects.
    Hit,
    /// The target was invincible, and takes neither.
    Dodged,
}

/// The targets that one attack has resolved, so that none is tested twice.
#[derive(Debug, Clone)]
pub struct Ledger<Id = TargetId>(SmallVec<[Id; 4]>);

impl<Id> Default for Ledger<Id> {
    fn default() -> Self {
        Self(SmallVec::new())
    }
}

impl<Id: PartialEq> Ledger<Id> {
    pub(crate) fn targets(&self) -> &[Id] {
        &self.0
    }

    /// Whether the attack is done with `target`.
    pub fn has(&self, target: Id) -> bool {
        self.0.contains(&target)
    }

    /// Spends the one resolution on `target`. False if it was spent already.
    pub fn claim(&mut self, target: Id) -> bool {
        let fresh = !self.0.contains(&target);
        if fresh {
            self.0.push(target);
        }
        fresh
    }
}
