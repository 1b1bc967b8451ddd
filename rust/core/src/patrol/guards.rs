mod saving;

use std::collections::{BTreeMap, BTreeSet, VecDeque};

use rustc_hash::FxHashMap;
pub use saving::SavedGuards;

use super::spacing::Spacing;
use super::turns::Turns;
use super::{Event, Guard, Happening, Rect, Shot, Sleepers, State, View, World};
use crate::attack::Phase;
use crate::stored::StateId;

/// A guard stops at most this often in one step, however long that is.
const MOST_STOPS: u32 = 256;

/// The guards and shots of one level: who is awake, whose turn it is, and what has happened.
///
/// Guards and cameras go by the caller's numbers.
/// It is plain data: a clone is a saved level. A step is
///
/// 1. [`wake_near`](Self::wake_near), then [`begin_step`](Self::begin_step);
/// 2. [`fly_shot`](Self::fly_shot) for each shot;
/// 3. for each waking guard, [`Guard::begin_step`], [`advance`](Self::advance) until it returns
///    false, and [`sleep_if_far`](Self::sleep_if_far).
///
/// Take the events with [`next_event`](Self::next_event) after each call.
#[derive(Debug, Clone, Default)]
pub struct Guards {
    members: FxHashMap<u64, Member>,
    awake: BTreeSet<u64>,
    /// By camera.
    sleepers: BTreeMap<u64, Sleepers>,
    turns: Turns,
    spacing: Spacing,
    /// Each with the guard that released it.
    shots: BTreeMap<u64, (u64, Shot)>,
    last_shot: u64,
    events: VecDeque<(u64, Happening)>,
}

#[derive(Debug, Clone)]
struct Member {
    guard: Guard,
    state_id: StateId,
    /// The camera and the box under which it is filed while it sleeps.
    asleep: Option<(u64, Rect)>,
    stops: u32,
    /// It keeps apart only from those of the same.
    level: u64,
}

impl Guards {
    /// Adds a guard, which is not stepped until it is [present](Self::set_present).
    pub fn insert(&mut self, id: u64, guard: Guard) {
        self.remove(id);
        let state_id = StateId::numbered(id);
        self.members.insert(id, Member { guard, state_id, asleep: None, stops: 0, level: 0 });
    }

    /// Says which of several levels that are stepped together a guard is in: 0 at first. Guards keep
    /// apart only within a level.
    pub fn set_level(&mut self, id: u64, level: u64) {
        self.members.entry(id).and_modify(|member| member.level = level);
    }

    /// Names a guard, for saves and for the order of stepping. No two may have one name. Without
    /// one, it goes by its number.
    pub fn set_state_id(&mut self, id: u64, state_id: &str) {
        self.members.entry(id).and_modify(|member| member.state_id.rename(state_id));
    }

    /// Puts guards in the order in which they are to be stepped.
    pub fn sort(&self, ids: &mut [u64]) {
        ids.sort_by_cached_key(|id| self.members.get(id).map(|member| &member.state_id));
    }

    /// Takes a guard out, with no event. Its shots fly on.
    pub fn remove(&mut self, id: u64) -> Option<Guard> {
        self.set_present(id, false);
        self.members.remove(&id).map(|member| member.guard)
    }

    /// Says whether a guard is in the level. One that is not keeps its state, and holds no turn.
    pub fn set_present(&mut self, id: u64, is_present: bool) {
        self.wake(id);
        if is_present && self.members.contains_key(&id) {
            self.awake.insert(id);
        } else {
            self.awake.remove(&id);
            self.turns.note(id, None);
        }
    }

    /// One guard.
    pub fn get(&self, id: u64) -> Option<&Guard> {
        self.members.get(&id).map(|member| &member.guard)
    }

    /// Changes a guard or gives it an order. It wakes, and its events join the queue.
    pub fn change<T>(&mut self, id: u64, change: impl FnOnce(&mut Guard) -> T) -> Option<T> {
        let mut member = self.members.get_mut(&id)?;
        if member.asleep.is_some() {
            self.wake(id);
            member = self.members.get_mut(&id)?;
        }
        let result = change(&mut member.guard);
        if member.guard.has_news() {
            self.collect(id);
        }
        Some(result)
    }

    /// Whether no guard is present and no shot is in the air.
    pub fn is_empty(&self) -> bool {
        self.awake.is_empty()
            && self.shots.is_empty()
            && self.members.values().all(|member| member.asleep.is_none())
    }

    /// The guards that a step moves, in the order of their numbers.
    pub fn awake(&self) -> impl Iterator<Item = u64> {
        self.awake.iter().copied()
    }

    /// Whether a guard sleeps.
    pub fn is_asleep(&self, id: u64) -> bool {
        self.members.get(&id).is_some_and(|member| member.asleep.is_some())
    }

    /// Wakes a guard, if it sleeps.
    pub fn wake(&mut self, id: u64) {
        if let Some((camera, bounds)) = self.members.get_mut(&id).and_then(|it| it.asleep.take()) {
            self.sleepers.entry(camera).or_default().remove(id, bounds);
            self.awake.insert(id);
        }
    }

    /// Wakes the sleepers near each camera's view, and all those of a camera that has none.
    pub fn wake_near(&mut self, mut view_of: impl FnMut(u64) -> Option<View>) {
        self.sleepers.retain(|&camera, sleepers| {
            let view = view_of(camera);
            for id in sleepers.wake(view) {
                self.members.entry(id).and_modify(|member| member.asleep = None);
                self.awake.insert(id);
            }
            view.is_some()
        });
    }

    /// Puts a guard to sleep if it is at rest far from the `view` of `camera`. True if it did.
    pub fn sleep_if_far(&mut self, id: u64, camera: u64, view: View) -> bool {
        self.get(id).is_some_and(|guard| view.is_far(guard.bounds())) && self.sleep(id, camera)
    }

    /// Puts a guard to sleep if it is at rest, until the view of `camera` is near. True if it did.
    pub fn sleep(&mut self, id: u64, camera: u64) -> bool {
        let Some(member) = self.members.get_mut(&id) else { return false };
        let bounds = member.guard.bounds();
        let sleeps = member.guard.can_sleep() && self.awake.remove(&id);
        if sleeps {
            member.asleep = Some((camera, bounds));
            self.sleepers.entry(camera).or_default().insert(id, bounds);
        }
        sleeps
    }

    /// Starts a step in which the guards `running` move. A paused guard holds no turn.
    /// `max_attackers` is how many may attack one target at once, and 0 is no limit.
    pub fn begin_step(&mut self, max_attackers: u32, running: impl IntoIterator<Item = u64>) {
        self.turns = Turns::new(max_attackers);
        self.spacing.clear();
        for id in running {
            let Some(member) = self.members.get_mut(&id) else { continue };
            member.stops = 0;
            if let Some(stance) = member.guard.take_stance() {
                self.spacing.add(id, member.level, stance);
            }
            if member.guard.has_news() {
                self.collect(id);
            }
        }
        for (id, room) in self.spacing.rooms() {
            self.members.entry(id).and_modify(|member| member.guard.set_room(room));
        }
    }

    /// Runs a guard up to its next event. False once its time is used up.
    pub fn advance(&mut self, id: u64, world: &mut World) -> bool {
        let Some(member) = self.members.get_mut(&id).filter(|it| it.stops < MOST_STOPS) else {
            return false;
        };
        member.stops += 1;
        member.guard.run(world, &self.turns);
        let is_attacking = member.guard.state() == State::Attack;
        let has_stopped = member.guard.has_news() && self.collect(id);
        // A turn is given up only at the end of a step, or whoever had it would take the next too.
        if !has_stopped && !is_attacking {
            self.turns.note(id, None);
        }
        has_stopped
    }

    /// The shots in the air, oldest first.
    pub fn shots(&self) -> impl Iterator<Item = u64> {
        self.shots.keys().copied()
    }

    /// One shot.
    pub fn shot(&self, id: u64) -> Option<&Shot> {
        self.shots.get(&id).map(|(_, shot)| shot)
    }

    /// The guard that released a shot, which may be gone.
    pub fn shot_owner(&self, id: u64) -> Option<u64> {
        self.shots.get(&id).map(|&(owner, _)| owner)
    }

    /// Flies a shot for `seconds`.
    pub fn fly_shot(&mut self, id: u64, seconds: f64, world: &mut World) {
        let Some((owner, shot)) = self.shots.get_mut(&id) else { return };
        if let Some(impact) = shot.fly(seconds, world) {
            let contacts = impact.hits.into_iter().map(|hit| (*owner, Happening::ShotContact(hit)));
            self.events.extend(contacts);
            self.end_shot(id, impact.reason);
        }
    }

    /// Takes a shot out of the air, with the reason `removed`.
    pub fn remove_shot(&mut self, id: u64) {
        self.end_shot(id, "removed");
    }

    /// The oldest event that has not been taken, and whose it is. The contact of a swing that has
    /// since been cut short is dropped.
    pub fn next_event(&mut self) -> Option<(u64, Happening)> {
        loop {
            let (id, what) = self.events.pop_front()?;
            let is_of_a_swing =
                matches!(&what, Happening::Guard(Event::Contact(hit)) if hit.kind.is_some());
            if !is_of_a_swing || self.get(id).and_then(Guard::phase) == Some(Phase::Active) {
                return Some((id, what));
            }
        }
    }

    /// Whether [`next_event_of`](Self::next_event_of) has anything.
    pub fn has_events_of(&self, id: u64) -> bool {
        self.first_event_of(id).is_some()
    }

    /// The oldest of a guard's events but for contacts, ahead of everyone else's. It is for a guard
    /// that is about to be removed.
    pub fn next_event_of(&mut self, id: u64) -> Option<(u64, Happening)> {
        self.events.remove(self.first_event_of(id)?)
    }

    fn first_event_of(&self, id: u64) -> Option<usize> {
        self.events.iter().position(|(owner, what)| {
            *owner == id
                && !matches!(what, Happening::Guard(Event::Contact(_)) | Happening::ShotContact(_))
        })
    }

    fn end_shot(&mut self, id: u64, reason: &'static str) {
        if let Some((owner, shot)) = self.shots.remove(&id) {
            let ended = Happening::ShotEnded { shot: id, position: shot.position(), reason };
            self.events.push_back((owner, ended));
        }
    }

    /// Takes in a guard's turn, events and shots. True if it had events.
    fn collect(&mut self, id: u64) -> bool {
        let Some(Member { guard, .. }) = self.members.get_mut(&id) else { return false };
        if guard.state() == State::Attack && self.awake.contains(&id) {
            self.turns.note(id, guard.target());
        }
        let before = self.events.len();
        while let Some(event) = guard.take_event() {
            let what = match event {
                Event::ShotReleased(shot) => {
                    self.last_shot += 1;
                    let position = shot.position();
                    self.shots.insert(self.last_shot, (id, *shot));
                    Happening::ShotReleased { shot: self.last_shot, position }
                }
                event => Happening::Guard(event),
            };
            self.events.push_back((id, what));
        }
        self.events.len() > before
    }
}
