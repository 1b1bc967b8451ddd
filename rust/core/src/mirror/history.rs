use serde::{Deserialize, Serialize};

/// How many attacks a puppet can make up for, when it has missed every frame of them.
const REMEMBERED: usize = 3;

/// An enemy's last attacks. Every frame carries them, so that a lost one loses none.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct History {
    /// How many have ended. It goes round.
    count: u8,
    /// Newest first.
    last: [Ended; REMEMBERED],
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Ended {
    /// Twice the place of its move, and 1 more if it was cancelled.
    move_and_ending: u32,
    /// How far it got, in beats or in phases.
    pub reached: u16,
}

impl History {
    pub fn count(&self) -> u8 {
        self.count
    }

    pub fn note(&mut self, place: usize, reached: usize, is_cancelled: bool) {
        let move_and_ending = 2 * place as u32 + u32::from(is_cancelled);
        self.last.rotate_right(1);
        self.last[0] = Ended { move_and_ending, reached: reached as u16 };
        self.count = self.count.wrapping_add(1);
    }

    /// The oldest attack that has yet to be shown to its end, if `shown` have been. It moves `shown`
    /// on past those that are forgotten.
    pub fn next_after(&self, shown: &mut u8) -> Option<Ended> {
        let behind = self.count.wrapping_sub(*shown).min(REMEMBERED as u8);
        *shown = self.count.wrapping_sub(behind);
        Some(self.last[usize::from(behind).checked_sub(1)?])
    }
}

impl Ended {
    pub fn place(self) -> usize {
        self.move_and_ending as usize / 2
    }

    pub fn is_cancelled(self) -> bool {
        self.move_and_ending % 2 == 1
    }
}
