//! Enemies that show, on one machine, what those of another do.

use super::{EnemyId, Fight};
use crate::ai::{Frame, Puppet};
use crate::mirror::{Sender, decode, encode};
use crate::stored::Refusal;

impl Fight {
    /// Makes an enemy a puppet, or has it lead itself again. A puppet decides nothing, takes no
    /// orders, touches no one and is in no save. It shows what [`set_puppet_state`] gives it.
    ///
    /// [`set_puppet_state`]: Self::set_puppet_state
    pub fn set_puppet(&mut self, id: EnemyId, is_puppet: bool) {
        if self.enemy(id).is_none_or(|enemy| enemy.is_puppet() == is_puppet) {
            return;
        }
        self.drop_puppet(id);
        self.change(id, |enemy, world| enemy.agent(id, world).set_puppet(is_puppet));
        if is_puppet {
            self.puppets.insert(id, Puppet::new(self.world.targets.add_stand_in()));
        }
    }

    /// All that an enemy's puppets need to know now. `seconds` is any clock that runs with the
    /// steps, and never goes back.
    pub fn puppet_state(&self, id: EnemyId, seconds: f64) -> Option<Vec<u8>> {
        Some(encode(Sender::Enemy, seconds, &self.enemy(id)?.frame(id, &self.world)))
    }

    /// Gives a puppet a state of its host's, which the next steps show. States may be lost, come
    /// late or come out of order. An enemy that is no puppet takes no notice.
    pub fn set_puppet_state(&mut self, id: EnemyId, bytes: &[u8]) -> Result<(), Refusal> {
        let (stamp, frame) = decode::<Frame>(Sender::Enemy, bytes)?;
        frame.check().map_err(Refusal::Impossible)?;
        if let Some(puppet) = self.puppets.get_mut(id) {
            puppet.playback.receive(stamp, frame);
        }
        Ok(())
    }

    pub(super) fn drop_puppet(&mut self, id: EnemyId) {
        if let Some(puppet) = self.puppets.remove(id) {
            self.world.targets.remove(puppet.stand_in);
        }
    }
}
