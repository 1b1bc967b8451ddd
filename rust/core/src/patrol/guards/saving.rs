//! The guards of a level in a save.

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::Guards;
use crate::moves::MOST_SHOTS;
use crate::patrol::guard::SavedGuard;
use crate::patrol::shot::SavedShot;
use crate::stored::{Checked, NO_NODE, Numbers, require};

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SavedGuards {
    members: Vec<Member>,
    last_shot: u64,
    /// Each with its number, and the place of its guard.
    shots: Vec<(u64, Option<u32>, SavedShot)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Member {
    /// That of its state id.
    #[serde(with = "postcard::fixint::le")]
    key: u64,
    is_asleep: bool,
    guard: SavedGuard,
}

impl Guards {
    pub(crate) fn save(&self, numbers: &mut dyn Numbers) -> SavedGuards {
        let mut ids: Vec<_> = self.own_members().map(|(id, _)| id).collect();
        self.sort(&mut ids);
        let members = ids.iter().map(|id| &self.members[id]).map(|member| Member {
            key: member.state_id.key(),
            is_asleep: member.asleep.is_some(),
            guard: member.guard.save(numbers),
        });
        let places: FxHashMap<_, _> = ids.iter().zip(0..).collect();
        let shots = self.shots.iter().filter(|(_, (_, shot))| !shot.is_harmless).take(MOST_SHOTS);
        SavedGuards {
            members: members.collect(),
            last_shot: self.last_shot,
            shots: shots.map(|(&id, (by, it))| (id, places.get(by).copied(), it.save())).collect(),
        }
    }

    /// Returns the guards that it has put back, and whether each was asleep.
    pub(crate) fn load(
        &mut self,
        saved: SavedGuards,
        numbers: &mut dyn Numbers,
    ) -> Vec<(u64, bool)> {
        let mut others: FxHashMap<_, _> =
            self.own_members().map(|(id, member)| (member.state_id.key(), id)).collect();
        let mut load = |saved: Member| {
            let id = others.remove(&saved.key)?;
            self.wake(id);
            self.members.get_mut(&id)?.guard.load(saved.guard, numbers);
            Some((id, saved.is_asleep))
        };
        let ids: Vec<_> = saved.members.into_iter().map(&mut load).collect();
        let owner = |place: Option<u32>| Some(ids.get(place? as usize).copied()??.0);
        let shots = saved.shots.into_iter();
        self.shots =
            shots.map(|(id, by, it)| (id, (owner(by).unwrap_or(NO_NODE), it.load()))).collect();
        self.last_shot = saved.last_shot;
        let is_other =
            |id| self.members.get(id).is_some_and(|it| others.contains_key(&it.state_id.key()));
        let events = std::mem::take(&mut self.events);
        self.events = events.iter().filter(|(id, _)| is_other(id)).cloned().collect();
        ids.into_iter().flatten().collect()
    }

    fn own_members(&self) -> impl Iterator<Item = (u64, &super::Member)> {
        self.members.iter().filter(|(_, it)| !it.guard.is_puppet()).map(|(&id, it)| (id, it))
    }
}

impl SavedGuards {
    pub fn keys(&self) -> impl Iterator<Item = u64> {
        self.members.iter().map(|member| member.key)
    }

    pub fn check(&self) -> Checked {
        require(
            self.last_shot < 1 << 62 && self.shots.len() <= MOST_SHOTS,
            "it has too many shots",
        )?;
        self.shots.iter().try_for_each(|(.., shot)| shot.check())?;
        self.members.iter().try_for_each(|member| member.guard.check())
    }
}
