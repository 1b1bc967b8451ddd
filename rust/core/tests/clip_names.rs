//! Clips are found under the names that asset packs give them.

use enemy_attacks_core::clips::{Aliases, resolve};

const EVERYDAY: [&str; 6] = ["wat", "wlk", "run", "atk", "dmg", "ded"];

fn list(names: &str) -> Vec<String> {
    names.split(',').map(|name| name.trim().to_owned()).collect()
}

/// Checks each token's clip, with `-` for none, whichever way round the rig lists them.
#[track_caller]
fn assert_finds(tokens: &[&str], names: &str, expected: &str) {
    let mut names = list(names);
    for _ in 0..2 {
        let find =
            |token: &&str| resolve(&names, token, &Aliases::new()).map_or("-", |it| &names[it]);
        assert_eq!(tokens.iter().map(find).collect::<Vec<_>>(), list(expected));
        names.reverse();
    }
}

#[test]
fn names_in_the_style_of_mixamo() {
    assert_finds(
        &EVERYDAY,
        "Zombie Attack, Zombie Biting, Zombie Crawl, Zombie Death, Zombie Dying, Zombie Idle,
         Zombie Reaction Hit, Zombie Running, Zombie Scream, Zombie Stand Up, Zombie Walk",
        "Zombie Idle, Zombie Walk, Zombie Running, Zombie Attack, Zombie Reaction Hit, Zombie Death",
    );
    assert_finds(
        &EVERYDAY,
        "Breathing Idle, Crouching Idle, Falling Idle, Walking, Walking Backwards, Start Walking,
         Left Strafe Walking, Fast Run, Run To Stop, Punching, Mma Kick, Hit Reaction, Dying, T-Pose",
        "Breathing Idle, Walking, Fast Run, Punching, Hit Reaction, Dying",
    );
    assert_finds(
        &EVERYDAY,
        "Sword And Shield Block Idle, Sword And Shield Idle, Sword And Shield Crouch Idle,
         Sword And Shield Walk, Sword And Shield Run, Sword And Shield Slash, Sword And Shield Kick,
         Sword And Shield Impact, Sword And Shield Death, Draw Sword 1",
        "Sword And Shield Idle, Sword And Shield Walk, Sword And Shield Run, Sword And Shield Slash,
         Sword And Shield Impact, Sword And Shield Death",
    );
    assert_finds(
        &EVERYDAY,
        "Standing Idle, Standing Block Idle, Standing Block React Large, Standing Walk Back,
         Standing Walk Forward, Standing Run Forward, Standing Melee Attack Downward,
         Standing Melee Run Jump Attack, Standing React Large From Left,
         Standing React Death Backward, Standing Taunt Battlecry",
        "Standing Idle, Standing Walk Forward, Standing Run Forward, Standing Melee Attack Downward,
         Standing React Large From Left, Standing React Death Backward",
    );
    assert_finds(
        &["wat", "atk"],
        "Mutant Breathing Idle/mixamo_com, Mutant Swiping/mixamo_com, Jump Attack/mixamo_com",
        "Mutant Breathing Idle/mixamo_com, Mutant Swiping/mixamo_com",
    );
}

#[test]
fn names_in_the_style_of_quaternius() {
    assert_finds(
        &EVERYDAY,
        "CharacterArmature|Death, CharacterArmature|Gun_Shoot, CharacterArmature|HitRecieve,
         CharacterArmature|HitRecieve_2, CharacterArmature|Idle, CharacterArmature|Idle_Gun_Shoot,
         CharacterArmature|Kick_Left, CharacterArmature|Punch_Right, CharacterArmature|Run,
         CharacterArmature|Run_Back, CharacterArmature|Run_Shoot, CharacterArmature|Sword_Slash,
         CharacterArmature|Walk",
        "CharacterArmature|Idle, CharacterArmature|Walk, CharacterArmature|Run,
         CharacterArmature|Sword_Slash, CharacterArmature|HitRecieve, CharacterArmature|Death",
    );
    assert_finds(
        &EVERYDAY,
        "Attack_Headbutt, Attack_Kick, Death, Eating, Gallop, Gallop_Jump, Idle, Idle_2,
         Idle_Headlow, Idle_HitReact_Left, Idle_HitReact_Right, Jump_toIdle, Walk",
        "Idle, Walk, Gallop, Attack_Headbutt, Idle_HitReact_Right, Death",
    );
    assert_finds(
        &EVERYDAY,
        "Death, Fast_Flying, Flying_Idle, Headbutt, HitReact, No, Yes",
        "Flying_Idle, Fast_Flying, Fast_Flying, Headbutt, HitReact, Death",
    );
    assert_finds(
        &EVERYDAY,
        "Spider_Attack, Spider_Death, Spider_Idle, Spider_Jump, Spider_Walk",
        "Spider_Idle, Spider_Walk, Spider_Walk, Spider_Attack, -, Spider_Death",
    );
}

#[test]
fn names_in_the_style_of_synty() {
    assert_finds(
        &EVERYDAY,
        "A_Idle_Crouching_Masc, A_Idle_Standing_Masc, A_Idle_ToWalkF_Masc, A_Walk_BckStrafeB_Masc,
         A_Walk_F_Masc, A_Walk_ToIdleF_LFoot_Masc, A_Run_F_Masc, A_Sprint_F_Masc,
         A_Attack_LightCombo01A_Sword, A_Attack_LightCombo01A_ReturnToIdle_Sword,
         A_Attack_LightCombo01A_RootMotion_Sword, A_Block_Loop_Sword, A_Hit_B_React_Sword,
         A_Hit_F_React_Sword, A_Death_B_01_Sword, A_Death_F_01_Pose_Sword, A_Death_F_01_Sword",
        "A_Idle_Standing_Masc, A_Walk_F_Masc, A_Run_F_Masc, A_Attack_LightCombo01A_Sword,
         A_Hit_F_React_Sword, A_Death_F_01_Sword",
    );
}

#[test]
fn names_in_the_style_of_kenney() {
    assert_finds(
        &EVERYDAY,
        "static, idle, walk, sprint, jump, fall, crouch, sit, drive, die, pick-up, emote-yes,
         holding-right, holding-right-shoot, attack-melee-right, attack-melee-left,
         attack-kick-right, attack-kick-left, interact-right, wheelchair-move-forward",
        "idle, walk, sprint, attack-melee-right, -, die",
    );
}

#[test]
fn a_block_or_a_pose_is_no_attack_flinch_or_death() {
    let others = "Block_Attack, Block_Hit, Death_Pose, Jump_Idle, Walk_Backwards, Dodge_Left";
    assert_finds(&EVERYDAY, others, "-, -, -, -, -, -");
    assert_finds(&EVERYDAY, &others.to_lowercase(), "-, -, -, -, -, -");
    assert_finds(&["atk", "dmg"], "block_attack, attack_a, block_hit, hit_a", "attack_a, hit_a");
}

#[test]
fn only_whole_words_count_in_any_case_or_separator() {
    assert_finds(&EVERYDAY, "Idler, Sidewalk, Rune, Attacker, Hitch, Diet", "-, -, -, -, -, -");
    for name in ["HitReact", "hit-react", "HIT.REACT.01", "hitreact", "getHit", "Orc hit 2"] {
        assert_finds(&["dmg"], name, name);
    }
    assert_finds(
        &["heavy swing", "chop"],
        "Orc_HeavySwing, Big Chop 2",
        "Orc_HeavySwing, Big Chop 2",
    );
}

#[test]
fn a_rig_that_is_named_by_tokens_gets_no_stand_in_for_what_it_lacks() {
    assert_finds(&["wat", "atk"], "b_fly, b_claw, b_ded", "-, -");
}

#[test]
fn the_owners_name_in_every_clip_rules_nothing_out() {
    assert_finds(
        &["wat", "atk", "ded"],
        "Guard_Idle, Guard_Attack, Guard_Death, RESET",
        "Guard_Idle, Guard_Attack, Guard_Death",
    );
}

#[test]
fn shots_spells_blocks_and_sidesteps_have_tokens_too() {
    assert_finds(
        &["shoot", "cast", "block", "walk_back", "strafe_left", "strafe_right"],
        "Bow_Aim, Bow_Shoot, Bow_Shooting, Spellcasting, Spellcast_Shoot, Block_Attack, Blocking,
         Walk Backwards, Dodge_Left, Left Strafe, Left Strafe Walking, WalkRight",
        "Bow_Shoot, Spellcast_Shoot, Blocking, Walk Backwards, Left Strafe Walking, WalkRight",
    );
}

#[test]
fn a_tables_alias_is_found_as_a_word_and_before_any_guess() {
    let aliases = Aliases::from([("atk".into(), vec!["maul".into(), "攻撃".into()])]);
    assert_eq!(resolve(&list("Attack, Bear Maul 2"), "atk", &aliases), Some(1));
    assert_eq!(resolve(&list("待機, 攻撃左"), "atk", &aliases), Some(1));
}
