use enemy_attacks_core::attack::Phase;
use enemy_attacks_core::enemy::State;
use glam::DVec3;
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg32;

use crate::game::Game;
use crate::skirmish::{MOVES, Skirmish, TICK, here, kit, table};

const TOLD: [&str; 9] = [
    "started",
    "strikes",
    "opened",
    "closed",
    "finished",
    "cancelled",
    "Died",
    "DeathFinished",
    "casts",
];

/// A host, and a client that is sent its states.
struct Link {
    host: Skirmish,
    client: Skirmish,
    /// The tick on which each arrives, and the place of its enemy.
    on_the_way: Vec<(u32, usize, Vec<u8>)>,
    luck: Pcg32,
    loss: f64,
    stories: [Vec<String>; 2],
}

impl Link {
    fn new(host: Skirmish, loss: f64) -> Self {
        let mut client = host.clone();
        client.enemies.iter().for_each(|&id| client.sandbox.fight.set_puppet(id, true));
        let luck = Pcg32::seed_from_u64(1);
        Self { host, client, on_the_way: Vec::new(), luck, loss, stories: Default::default() }
    }

    fn step(&mut self) {
        self.stories[0].extend(self.host.step());
        self.send();
        self.show();
    }

    /// States take three to five ticks, and so overtake each other.
    fn send(&mut self) {
        for (place, &id) in self.host.enemies.iter().enumerate() {
            let state = self.host.sandbox.fight.puppet_state(id, self.host.sandbox.time).unwrap();
            if !self.luck.random_bool(self.loss) {
                self.on_the_way.push((
                    self.client.tick + self.luck.random_range(3..=5),
                    place,
                    state,
                ));
            }
        }
    }

    fn show(&mut self) {
        let client = &mut self.client;
        for (_, place, state) in self.on_the_way.extract_if(.., |it| it.0 <= client.tick) {
            client.sandbox.fight.set_puppet_state(client.enemies[place], &state).unwrap();
        }
        self.stories[1].extend(client.step());
    }

    /// The host's enemies stand still, and the client catches up.
    fn settle(&mut self) {
        for _ in 0..30 {
            self.host.sandbox.time += TICK;
            self.loss = 0.0;
            self.send();
            self.show();
        }
    }

    fn told(&self, side: usize, place: usize) -> Vec<String> {
        let own = self.stories[side].iter().filter_map(|it| it.strip_prefix(&format!("e{place} ")));
        let told = own.filter(|line| TOLD.iter().any(|word| line.starts_with(word)));
        told.map(|line| line.split(" from ").next().unwrap().to_owned()).collect()
    }

    fn count(&self, side: usize, words: &str) -> usize {
        self.stories[side].iter().filter(|it| it.starts_with('e') && it.contains(words)).count()
    }
}

fn check_mirrored(host: Skirmish, loss: f64) {
    let mut link = Link::new(host, loss);
    (0..1000).for_each(|_| link.step());
    link.settle();
    assert!(link.count(0, "started") > 10);
    for place in 0..link.host.enemies.len() {
        let (host, client) = (link.host.enemy(place), link.client.enemy(place));
        assert_eq!(link.told(1, place), link.told(0, place), "{}", host.kit().stats().id);
        assert_eq!((client.health(), client.state()), (host.health(), host.state()));
        assert_eq!((client.boss_phase(), client.gems()), (host.boss_phase(), host.gems()));
        assert!(client.position().distance(host.position()) < 0.002);
    }
    assert_eq!(link.count(1, "contact") + link.count(1, "Summon"), 0, "the client does no harm");
}

#[test]
fn a_client_is_told_of_targets_and_errands_and_hears_no_noise_itself() {
    let entry = r#"{"archetype": "soldier", "fsm": {"leash_range": 12}}"#;
    let table = table(&format!(r#"{{"enemies": {{"it": {entry}}}}}"#));
    let mut link = Link::new(Skirmish::of_table(&table), 0.0);
    link.host.players_strike = false;
    link.client.players_strike = false;
    (0..60).for_each(|_| link.step());
    link.host.sandbox.fight.place(
        link.host.enemies[0],
        DVec3::new(30.0, 0.0, 30.0),
        glam::DVec2::X,
    );
    (0..200).for_each(|_| link.step());
    assert_eq!([link.count(1, "noticed"), link.count(1, "TargetLost")], [1, 1]);
    link.client.sandbox.fight.make_noise(DVec3::ZERO, 99.0);
    link.step();
    assert_eq!(link.client.enemy(0).errand(), None);
    link.host.sandbox.fight.make_noise(DVec3::ZERO, 99.0);
    (0..20).for_each(|_| link.step());
    assert!(link.client.enemy(0).errand().is_some());
}

#[test]
fn a_client_shows_every_attack_of_the_bestiary_though_states_are_lost() {
    let game = Game::read(&here().join("../traces/bestiary"));
    let kits: Vec<_> = game.roster.enemies.keys().map(|id| game.kit(id)).collect();
    check_mirrored(Skirmish::new(&game.table, &kits), 0.1);
}

#[test]
fn a_client_shows_every_move_however_many_states_are_lost() {
    [0.0, 0.1, 0.8].into_iter().for_each(|loss| check_mirrored(Skirmish::of_moves(), loss));
}

#[test]
fn an_attack_whose_every_state_was_lost_is_still_told_and_its_shots_fly() {
    let table = table(MOVES);
    let mut link = Link::new(Skirmish::new(&table, &[kit(&table, "mage")]), 0.0);
    link.host.players_strike = false;
    link.send();
    link.loss = 1.0;
    while link.count(0, "finished") < 2 {
        link.step();
    }
    link.settle();
    assert_eq!(link.told(1, 0), link.told(0, 0));
    assert!(link.count(1, "ShotReleased") >= 2);
}

#[test]
fn a_clients_shots_leave_and_lie_where_the_hosts_do() {
    let table = table(MOVES);
    let mut link = Link::new(Skirmish::new(&table, &[kit(&table, "mage")]), 0.0);
    link.host.players_strike = false;
    let mut seen: [Vec<(u64, &str, DVec3)>; 2] = Default::default();
    for _ in 0..700 {
        link.step();
        for (side, seen) in [&link.host, &link.client].into_iter().zip(&mut seen) {
            for shot in side
                .sandbox
                .fight
                .shots()
                .filter(|it| it.technique().is_none_or(|it| it.0 != "pool"))
            {
                if seen.iter().all(|(id, ..)| *id != shot.id()) {
                    seen.push((
                        shot.id(),
                        shot.shape_name(),
                        shot.landing().unwrap_or(shot.origin()),
                    ));
                }
            }
        }
    }
    assert!(seen[1].len() > 20 && seen[1].iter().any(|(_, shape, _)| *shape == "lob"));
    for (_, shape, place) in &seen[1] {
        let is_alike =
            |(_, other, at): &(_, &str, DVec3)| other == shape && at.distance(*place) < 0.15;
        assert!(seen[0].iter().any(is_alike), "the host has no {shape} at {place}");
    }
}

#[test]
fn a_puppet_walks_smoothly_through_lost_and_late_states() {
    let table = table(MOVES);
    let mut link = Link::new(Skirmish::new(&table, &[kit(&table, "imp")]), 0.1);
    link.host.players_strike = false;
    let mut longest = [0.0_f64; 2];
    for tick in 0..600 {
        let before = [link.host.enemy(0).position(), link.client.enemy(0).position()];
        link.step();
        for (side, fight) in
            [&link.host, &link.client].into_iter().enumerate().filter(|_| tick > 30)
        {
            longest[side] = longest[side].max(fight.enemy(0).position().distance(before[side]));
        }
    }
    assert!(longest[1] > 0.0 && longest[1] < 1.3 * longest[0], "{longest:?}");
}

#[test]
fn a_late_joiner_sees_the_attack_that_is_under_way() {
    let table = table(MOVES);
    let mut link = Link::new(Skirmish::new(&table, &[kit(&table, "imp")]), 0.0);
    while link.host.tick < 200
        || link.host.enemy(0).attack().is_none_or(|it| it.1.phase() != Phase::Windup)
    {
        link.host.step();
    }
    let state = link.host.sandbox.fight.puppet_state(link.host.enemies[0], 7.0).unwrap();
    link.client.sandbox.fight.set_puppet_state(link.client.enemies[0], &state).unwrap();
    link.show();
    let (host, client) = (link.host.enemy(0), link.client.enemy(0));
    assert_eq!(link.told(1, 0), ["started nip", "strikes nip"]);
    assert_eq!((client.cue().look, client.health()), (host.cue().look, host.health()));
    assert!((client.cue().time - host.cue().time).abs() < 2.0 * TICK);
    assert!(client.marks()[0].apex.distance(host.marks()[0].apex) < 0.01);
    assert_eq!(link.count(1, "Damaged"), 0);
}

#[test]
fn a_puppet_takes_no_orders_and_fights_on_when_it_is_let_go() {
    let mut link = Link::new(Skirmish::of_moves(), 0.0);
    (0..100).for_each(|_| link.step());
    let (id, health) = (link.client.enemies[1], link.client.enemy(1).health());
    let fight = &mut link.client.sandbox.fight;
    assert_eq!(fight.take_hit(id, 5.0, DVec3::X), 0);
    fight.set_health(id, 0);
    assert_eq!(fight.enemy(id).unwrap().health(), health);
    fight.set_puppet(id, false);
    assert_eq!(fight.enemy(id).unwrap().state(), State::Chasing);
    assert!(link.client.run(200).iter().any(|line| line.starts_with("e1 contact")));
}

#[test]
fn a_death_ends_though_the_host_is_freed_before_it_can_say_so() {
    let table = table(MOVES);
    let mut link = Link::new(Skirmish::new(&table, &[kit(&table, "imp")]), 0.0);
    (0..10).for_each(|_| link.step());
    link.host.sandbox.fight.set_health(link.host.enemies[0], 0);
    (0..5).for_each(|_| link.step());
    assert_eq!(link.count(0, "DeathFinished"), 0);
    (0..60).for_each(|_| link.show());
    assert_eq!(link.count(1, "DeathFinished"), 1);
    (0..60).for_each(|_| link.step());
    assert_eq!(link.count(1, "DeathFinished"), 1, "the line was only silent");
}

#[test]
fn a_puppet_does_not_jump_when_few_states_begin_to_come() {
    let table = table(MOVES);
    let mut link = Link::new(Skirmish::new(&table, &[kit(&table, "imp")]), 0.0);
    let mut longest = [0.0_f64; 2];
    for tick in 0..90 {
        let before = [link.host.enemy(0).position(), link.client.enemy(0).position()];
        link.loss = if tick % (0.25 / TICK) as u32 == 0 { 0.0 } else { 1.0 };
        link.step();
        for (side, fight) in [&link.host, &link.client].into_iter().enumerate() {
            longest[side] = longest[side].max(fight.enemy(0).position().distance(before[side]));
        }
    }
    assert!(longest[1] > 0.0 && longest[1] < 1.3 * longest[0], "{longest:?}");
}
