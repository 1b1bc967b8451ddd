//! A whole fight in a save. There an enemy's id is its place in the list, and a target's is twice
//! its place among the names, or one more than twice that of the enemy whose row it is.

use glam::{DVec2, DVec3};
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use slotmap::{Key, KeyData, SecondaryMap};

use super::schedule::SavedSleep;
use super::{EnemyId, Fight, MOST_HAZARDS, MOST_SHOTS, MOST_SUMMONS, Shot, Targets};
use crate::Stats;
use crate::attack::TargetId;
use crate::clips::Rig;
use crate::combat::{Links, SavedTarget, Track};
use crate::enemy::SavedEnemy;
use crate::kit::Kit;
use crate::moves::{Bond, Origin, Pair, SavedShot, Sound};
use crate::stored::{Checked, Named, Numbers, rare, require};
use crate::table::Table;

/// The most summoned enemies in a save, the dead included. Older corpses are left out.
const MOST_SUMMONED: usize = 4 * MOST_SUMMONS;
/// The most kits that a load compiles, for shots whose enemies are gone.
const MOST_GONE_KINDS: usize = 64;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct SavedFight {
    last_serial: u64,
    summoned_count: u32,
    /// Seconds until the crowd is next kept apart, and those who wait are next spaced.
    waits: [f64; 2],
    targets: Vec<(TargetId, SavedTarget)>,
    enemies: Vec<Member>,
    sleep: SavedSleep,
    /// The `id` and `model_id` of those who have shots.
    kinds: Vec<[String; 2]>,
    shots: Vec<SavedShot>,
    resolved: Vec<Pair>,
    sounds: Vec<Sound>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
struct Member {
    /// That of its state id.
    #[serde(with = "postcard::fixint::le")]
    key: u64,
    summoned: Option<(Origin, Option<Bond>)>,
    #[serde(with = "rare")]
    track: Track,
    enemy: SavedEnemy,
}

struct Saving<'a> {
    numbers: &'a mut dyn Numbers,
    places: SecondaryMap<EnemyId, u64>,
    targets: &'a Targets,
}

struct Loading<'a> {
    numbers: &'a mut dyn Numbers,
    /// For each of the save's enemies, the fight's own and its row.
    enemies: Vec<Option<(EnemyId, TargetId)>>,
}

impl Fight {
    pub(crate) fn save(&self, numbers: &mut dyn Numbers) -> SavedFight {
        let (ids, world) = (self.saved_enemies(), &self.world);
        let places = ids.iter().copied().zip(0..).collect();
        let links = &mut Saving { numbers, places, targets: &world.targets };
        let targets = world.targets.save().map(|(id, saved)| (links.target(id), saved));
        let targets = targets.filter(|(id, _)| !id.is_null()).collect();
        let enemies = ids.iter().map(|&id| self.save_member(id, links)).collect();

        let (mut kinds, mut live) = (Vec::<[String; 2]>::new(), Vec::new());
        let mut save_shot = |shot: &Shot| {
            let owner = shot.plan().owner();
            let kind = kinds.iter().position(|kind| kind == owner).unwrap_or_else(|| {
                kinds.push(owner.clone());
                kinds.len() - 1
            });
            live.push(shot.serial());
            shot.save(kind as u32, links)
        };
        let shots = self.shots.all().iter().chain(&world.new_shots);
        let shots = shots.filter(|shot| !shot.is_harmless()).map(&mut save_shot).collect();
        live.extend(ids.iter().filter_map(|&id| self.enemies[id].run_serial()));
        SavedFight {
            last_serial: world.last_serial,
            summoned_count: world.summoned.count,
            waits: [self.crowd.wait, self.turns.spacing_wait.max(0.0)],
            targets,
            enemies,
            sleep: self.schedule.save(links),
            kinds,
            shots,
            resolved: self.save_resolved(live, links),
            sounds: world.sounds.iter().map(|sound| sound.relinked(links)).collect(),
        }
    }

    /// Returns the enemies that it has put back.
    pub(crate) fn load(
        &mut self,
        saved: SavedFight,
        numbers: &mut dyn Numbers,
        table: &Table,
    ) -> Vec<EnemyId> {
        let mut others = self.by_key();
        let found = saved.enemies.iter().map(|member| others.remove(&member.key));
        let enemies = found.map(|id| id.map(|id| (id, self.enemies[id].as_target()))).collect();
        let links = &mut Loading { numbers, enemies };
        let loaded: Vec<_> = links.enemies.iter().flatten().map(|&(id, _)| id).collect();

        // The attacks of those that the save lacks go on, and keep their serials to themselves.
        let mut kept: Vec<_> =
            others.values().filter_map(|&id| self.enemies[id].run_serial()).collect();
        kept.sort_unstable();
        let world = &mut self.world;
        world.last_serial = saved.last_serial.max(kept.last().copied().unwrap_or(0));
        let pairs =
            saved.resolved.iter().map(|&(serial, pulse, id)| (serial, pulse, links.target(id)));
        world.resolved.replace(pairs, &kept);
        world.targets.load(saved.targets.iter().map(|(id, target)| (links.target(*id), target)));
        world.summoned.count = saved.summoned_count;
        let sounds = saved.sounds.iter().map(|sound| sound.relinked(links)).collect();
        [self.crowd.wait, self.turns.spacing_wait] = saved.waits;

        let reports = std::mem::take(&mut self.world.events);
        for (place, member) in saved.enemies.into_iter().enumerate() {
            links.enemies[place]
                .into_iter()
                .for_each(|(id, _)| self.schedule.wake(&mut self.enemies, id));
            self.load_member(place, member, links);
        }
        self.schedule.load(&saved.sleep, &mut self.enemies, links);
        self.load_shots(saved.shots, &saved.kinds, links, table);

        let is_of_another =
            |id| self.schedule.state_id(id).is_some_and(|it| others.contains_key(&it.key()));
        self.world.events = reports;
        self.world.events.retain(|it| is_of_another(it.enemy()) && it.only_tells_of(it.enemy()));
        self.world.decoys_over.clear();
        self.world.sounds = sounds;
        self.unfinished.clear();
        loaded
    }

    pub(crate) fn summoned(&self) -> impl Iterator<Item = (EnemyId, &Origin)> {
        self.world.summoned.origins().iter()
    }

    pub(crate) fn by_key(&self) -> FxHashMap<u64, EnemyId> {
        self.own_enemies().filter_map(|id| Some((self.state_key(id)?, id))).collect()
    }

    pub(crate) fn state_key(&self, id: EnemyId) -> Option<u64> {
        Some(self.schedule.state_id(id).filter(|_| self.enemies.contains_key(id))?.key())
    }

    fn own_enemies(&self) -> impl Iterator<Item = EnemyId> {
        self.enemies.keys().filter(|&id| !self.puppets.contains_key(id))
    }

    fn saved_enemies(&self) -> Vec<EnemyId> {
        let summoned = &self.world.summoned;
        let corpses = summoned.origins().iter().filter(|&(id, _)| self.enemies[id].health() == 0);
        let mut numbers: Vec<_> = corpses.map(|(_, origin)| origin.number).collect();
        numbers.sort_unstable();
        let too_old = &numbers[..numbers.len().saturating_sub(MOST_SUMMONED - MOST_SUMMONS)];
        let is_saved = |&id: &EnemyId| {
            summoned.origins().get(id).is_none_or(|it| too_old.binary_search(&it.number).is_err())
        };
        let mut ids: Vec<_> = self.own_enemies().filter(is_saved).collect();
        ids.sort_by(|&a, &b| self.schedule.compare(a, b));
        ids
    }

    fn save_member(&self, id: EnemyId, links: &mut dyn Links) -> Member {
        let (enemy, summoned) = (&self.enemies[id], &self.world.summoned);
        let origin = summoned.origins().get(id);
        Member {
            key: self.state_key(id).unwrap_or(0),
            summoned: origin.map(|it| {
                (Origin { summoner: links.enemy(it.summoner), ..*it }, summoned.bond(id))
            }),
            track: self.world.targets.track(enemy.as_target()),
            enemy: enemy.save(links),
        }
    }

    fn save_resolved(&self, mut live: Vec<u64>, links: &mut dyn Links) -> Vec<Pair> {
        live.sort_unstable();
        let pairs = self.world.resolved.pairs().filter(|it| live.binary_search(&it.0).is_ok());
        let pairs = pairs.map(|(serial, pulse, id)| (serial, pulse, links.target(id)));
        let mut pairs: Vec<_> = pairs.filter(|(.., id)| !id.is_null()).collect();
        pairs.sort_unstable();
        pairs
    }

    fn load_member(&mut self, place: usize, member: Member, links: &mut Loading) {
        let Some((id, row)) = links.enemies[place] else { return };
        let (enemy, world) = (&mut self.enemies[id], &mut self.world);
        enemy.load(id, member.enemy, links, world);
        enemy.show_to(&mut world.targets);
        world.targets.set_track(row, member.track);
        if let Some((origin, bond)) = member.summoned {
            let summoner = links.enemy(origin.summoner);
            world.summoned.insert(id, Origin { summoner, ..origin }, bond);
        }
    }

    fn load_shots(
        &mut self,
        saved: Vec<SavedShot>,
        kinds: &[[String; 2]],
        links: &mut dyn Links,
        table: &Table,
    ) {
        let mut gone = FxHashMap::default();
        let load = |mut shot: SavedShot| {
            shot.relink(links);
            if let Some(owner) = self.enemies.get(shot.owner()) {
                return shot.load(owner.kit());
            }
            if gone.len() < MOST_GONE_KINDS && !gone.contains_key(&shot.kind) {
                let [id, model_id] = kinds.get(shot.kind as usize)?.clone();
                let stats = Stats { id, model_id, ..Stats::default() };
                gone.insert(shot.kind, Kit::new(table, stats, Rig::default()));
            }
            let kit = gone.get(&shot.kind)?;
            shot.load(kit)
        };
        let shots = saved.into_iter().filter_map(load).collect();
        self.shots.replace(shots);
        self.world.new_shots.clear();
    }
}

impl SavedFight {
    pub fn keys(&self) -> impl Iterator<Item = u64> {
        self.enemies.iter().map(|member| member.key)
    }

    /// Each summoned enemy, with the key of its summoner, its feet and its facing.
    pub fn summoned(&self) -> impl Iterator<Item = (&Origin, Option<u64>, (DVec3, DVec2))> {
        self.enemies.iter().filter_map(|member| {
            let (origin, _) = member.summoned.as_ref()?;
            let summoner = self.enemies.get(place_of(origin.summoner) as usize);
            Some((origin, summoner.map(|it| it.key), member.enemy.whereabouts()))
        })
    }

    pub fn check(&self) -> Checked {
        require(self.last_serial < 1 << 62, "the fight has lasted too long")?;
        require(self.waits.iter().all(|it| (0.0..=1.0).contains(it)), "a crowd waits too long")?;
        let hazards = self.shots.iter().filter(|shot| shot.is_hazard()).count();
        require(
            self.shots.len() <= MOST_SHOTS && hazards <= MOST_HAZARDS,
            "it has too many shots",
        )?;
        require(self.summoned().count() <= MOST_SUMMONED, "it has too many summoned enemies")?;
        self.targets.iter().try_for_each(|(_, target)| target.check())?;
        self.shots.iter().try_for_each(SavedShot::check)?;
        self.sounds.iter().try_for_each(Sound::check)?;
        self.enemies.iter().try_for_each(Member::check)
    }
}

impl Member {
    fn check(&self) -> Checked {
        if let Some((Origin { number, decoy, .. }, _)) = self.summoned {
            let is_named = self.key == crate::stored::key_of(&Origin::state_id(number));
            let is_seen = decoy.is_none_or(|alpha| (0.0..=1.0).contains(&alpha));
            require(is_named && is_seen, "a summoned enemy is not what it says")?;
        }
        self.track.check().and(self.enemy.check())
    }
}

impl Numbers for Saving<'_> {
    fn number(&mut self, kind: Named, number: u64) -> Option<u64> {
        self.numbers.number(kind, number)
    }
}

impl Links for Saving<'_> {
    fn target(&mut self, id: TargetId) -> TargetId {
        id_at(match self.targets.enemy_of(id) {
            Some(enemy) => self.places.get(enemy).map(|place| 2 * place + 1),
            None if self.targets.get(id).is_none() => None,
            None => self.number(Named::Target, id.data().as_ffi()).map(|place| 2 * place),
        })
    }

    fn enemy(&mut self, id: EnemyId) -> EnemyId {
        id_at(self.places.get(id).copied())
    }
}

impl Numbers for Loading<'_> {
    fn number(&mut self, kind: Named, number: u64) -> Option<u64> {
        self.numbers.number(kind, number)
    }
}

impl Links for Loading<'_> {
    fn target(&mut self, id: TargetId) -> TargetId {
        match (place_of(id) / 2, place_of(id) % 2) {
            (place, 0) => id_at(self.number(Named::Target, place)),
            (place, _) => self.enemies.get(place as usize).copied().flatten().unwrap_or_default().1,
        }
    }

    fn enemy(&mut self, id: EnemyId) -> EnemyId {
        self.enemies.get(place_of(id) as usize).copied().flatten().unwrap_or_default().0
    }
}

fn id_at<Id: Key>(number: Option<u64>) -> Id {
    number.map_or(Id::null(), |number| KeyData::from_ffi(number).into())
}

fn place_of(id: impl Key) -> u64 {
    id.data().as_ffi() & u64::from(u32::MAX)
}
