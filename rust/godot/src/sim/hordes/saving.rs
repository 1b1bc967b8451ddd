//! The hordes in a save.

use std::collections::BTreeMap;

use enemy_attacks_core::horde::SavedHorde;

use super::HordeHandle;
use crate::sim::Stage;

impl Stage {
    pub(in crate::sim) fn save_hordes(&self) -> BTreeMap<String, SavedHorde> {
        let saved = |it: HordeHandle| Some((self.name_horde(&it)?, it.link.horde.borrow().save()));
        self.hordes().filter_map(saved).collect()
    }

    /// Each has passed its check. A horde that the save lacks is left as it is.
    pub(in crate::sim) fn load_hordes(&self, mut saved: BTreeMap<String, SavedHorde>) {
        let count = saved.len();
        for horde in self.hordes() {
            // A load drops the attacks that the breed lacks, so that must be the right one.
            horde.setup().iter().for_each(|setup| horde.follow_breed(setup));
            if let Some(state) = self.name_horde(&horde).and_then(|name| saved.remove(&name)) {
                horde.link.needs_drawing.set(horde.link.horde.borrow_mut().load(state).is_ok());
                horde.link.stepped.take();
            }
        }
        if let Some(name) =
            saved.keys().next().filter(|_| saved.len() == count && self.has_hordes())
        {
            self.warnings.once_for("no saved horde".into(), || {
                format!(
                    "load_state() found none of the save's hordes, such as {name:?}, in the scene. \
                     Each must have the state_id, by default the path, that it was saved with."
                )
            });
        }
    }

    fn name_horde(&self, horde: &HordeHandle) -> Option<String> {
        let setup = horde.setup().filter(|_| self.holds(horde))?;
        Some(self.claim_state_id(&horde.node, &setup.state_id))
    }
}
