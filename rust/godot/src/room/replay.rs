//! A replay of the fairness search, and what it does to the room's fight.

use enemy_attacks_core::fairness::Replay;
use enemy_attacks_core::fight::EnemyId;
use enemy_attacks_core::json::read_bounded;
use godot::prelude::*;

use super::files::{fault, on_disk};
use crate::convert::to_dictionary;
use crate::nodes::brain::EnemyBrain;
use crate::sim::{Brain, Stage};

/// Internal to the enemy room. It may change in any release, so do not use it.
#[derive(GodotClass)]
#[class(init, rename = EnemyAttacksInternalReplay)]
pub struct RoomReplay {
    replay: Option<Replay>,
    /// The enemies of the fight, in the order of their coming.
    known: Vec<EnemyId>,
}

impl RoomReplay {
    pub fn of(replay: Replay) -> Gd<Self> {
        Gd::from_object(Self { replay: Some(replay), known: Vec::new() })
    }
}

#[godot_api]
impl RoomReplay {
    /// Reads the file at `path`. Returns why it could not, or an empty string.
    #[func]
    fn open(&mut self, path: GString) -> GString {
        let bytes =
            read_bounded(&on_disk(&path)).map_err(|it| format!("{path} cannot be read: {it}"));
        let parse = |bytes: Vec<u8>| {
            Replay::parse(&bytes).map_err(|it| format!("{path} is no replay: {it}"))
        };
        fault(bytes.and_then(parse).map(|replay| self.replay = Some(replay)))
    }

    /// All that its file holds.
    #[func]
    fn describe(&self) -> VarDictionary {
        to_dictionary(&self.replay)
    }

    /// Of the enemies that it begins with.
    #[func]
    fn enemy_ids(&self) -> PackedStringArray {
        self.replay
            .iter()
            .flat_map(|it| &it.start.enemies)
            .map(|it| GString::from(&it.id))
            .collect()
    }

    /// Sets off its enemies, which have been put in their places and reset.
    #[func(gd_self)]
    fn begin(mut this: Gd<Self>, brains: Array<Gd<EnemyBrain>>) {
        let known: Vec<_> = brains.iter_shared().filter_map(|brain| brain.bind().enemy()).collect();
        let start = this.bind().replay.as_ref().map(|replay| replay.start.clone());
        this.bind_mut().known.clone_from(&known);
        if let (Some(start), Some(brain), Some(&first)) = (start, brains.get(0), known.first()) {
            let stage = Stage::of(brain.upcast_ref::<Node>());
            stage.aimed_order(first, None, |fight| start.begin(fight, &known));
        }
    }

    /// Gives the fight of `brain` the luck that it has in the step after so many `ticks`.
    #[func]
    fn prepare(&mut self, brain: Gd<EnemyBrain>, ticks: u32) {
        let Self { replay: Some(replay), known } = self else { return };
        Stage::of(brain.upcast_ref::<Node>()).change(|fight| replay.prepare(fight, known, ticks));
    }
}
