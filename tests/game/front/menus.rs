//! Getting around the menus, and what they do to a match.

use ochre_core::Skill;
use ochre_modes::DEATHMATCH;
use ochre_net::NetStage;
use ochre_sim::MatchSettings;
use strum::VariantArray;

use super::*;

/// Opens a screen, checks its text, and goes back.
fn visit(front: &mut Front, label: &str, text: &str) {
    let from = front.screen();
    front.choose(&[label]);
    front.expect(text);
    front.make(BACK);
    assert_eq!(front.screen(), from);
}

fn tour(mut front: Front) {
    visit(&mut front, "Campaign", "New game");
    visit(&mut front, "Deathmatch", "Frag limit");
    visit(&mut front, "Horde", "Top-down");
    visit(&mut front, "Join a match", "Paste an invite");
    visit(&mut front, "Mods", "To install");
    visit(&mut front, "Credits", "Built on");

    front.choose(&["Settings"]);
    visit(&mut front, "Video", "Fullscreen");
    visit(&mut front, "Sound", "Music");
    visit(&mut front, "Keys and mouse", "Jump Space");
    visit(&mut front, "Pad", "Aim assist");
    visit(&mut front, "Online settings", "Input delay");
    front.choose(&["Game"]);
    visit(&mut front, "Your name", "Done");
    front.make(BACK);
    front.make(BACK);

    front.choose(&["Host a match", "Open the lobby"]);
    front.go_online(NetStage::Connecting, true);
    front.expect("Cancel");
    front.go_online(NetStage::Lobby, true);
    front.reach("Copy invite");
    front.make(LEFT);
    visit(&mut front, "Players", "Guest");
    front.make(BACK);
    front.choose(&["Leave"]);
    front.go_offline(None);

    front.start_corridor();
    front.make(PAUSE);
    visit(&mut front, "Pick a level", "Corridor");
    visit(&mut front, "Players", "P1");
    front.choose(&["Leave match", "Stay"]);
    assert_eq!(front.screen(), Screen::Pause);
    front.choose(&["Leave match", "Leave match"]);
    assert_eq!(front.screen(), Screen::Title);

    front.choose(&["Replays", "Corridor", "Watch"]);
    front.make(PAUSE);
    visit(&mut front, "Make a movie", "MP4");
    front.choose(&["Free camera"]);
    front.make(BACK);
    front.make(PAUSE);
    front.choose(&["Stop watching"]);
    front.wait_for("Replays");
    front.make(BACK);
    front.wait_for("Demo");

    let missed: Vec<_> = Screen::VARIANTS
        .iter()
        .filter(|screen| !front.seen.contains(screen))
        .collect();
    assert!(missed.is_empty(), "never reached: {missed:?}");
}

#[test]
fn a_pad_alone_reaches_every_screen() {
    tour(Front::with_pad());
}

#[test]
fn keys_alone_reach_every_screen() {
    tour(Front::new());
}

#[test]
fn two_presses_lead_from_the_title_to_the_first_level() {
    let mut front = Front::new();
    front.make(ACCEPT);
    front.make(ACCEPT);
    assert_eq!(
        (front.screen(), front.scene().map.name()),
        (Screen::Play, "dock")
    );
}

#[test]
fn a_deathmatch_has_the_rules_that_were_chosen() {
    let mut front = Front::with_pad();
    front.choose(&["Deathmatch", "Skill", "Frag limit"]);
    front.reach("Bots");
    front.make(LEFT);
    front.choose(&["Start"]);
    let settings = front.app.world().resource::<MatchSettings>();
    assert_eq!(
        (settings.mode, settings.skill, settings.point_limit),
        (DEATHMATCH, Skill::Hard, Some(15))
    );
    let bots: Vec<_> = front
        .scene()
        .players
        .iter()
        .map(|player| player.bot)
        .collect();
    assert_eq!(bots, [false, true, true]);
}

#[test]
fn continuing_classic_starts_at_the_first_unfinished_level() {
    let mut front = Front::new();
    let finished = ochre_records::Record {
        time: Some(ochre_core::Ticks(600)),
        ..default()
    };
    front
        .app
        .insert_resource(ochre_records::Records([("dock".into(), finished)].into()));
    front.choose(&["Campaign", "Route", "Continue"]);
    assert_eq!(front.scene().map.name(), "customs");
}

#[test]
fn pausing_stops_the_match_and_restarting_begins_the_level_again() {
    let mut front = Front::new();
    front.start_corridor();
    front.make(PAUSE);
    let (tick, visit) = (front.scene().tick, front.scene().visit);
    front.wait(30);
    assert_eq!(front.scene().tick, tick);
    front.choose(&["Restart level"]);
    front.wait(30);
    assert_ne!(front.scene().visit, visit);
    assert_eq!(front.scene().map.name(), "corridor");
}

#[test]
fn a_level_that_leads_nowhere_ends_at_the_title() {
    let mut front = Front::new();
    front.start_corridor();
    front.make(PAUSE);
    front.choose(&["Skip level"]);
    front.wait_for("Campaign");
}

#[test]
fn a_broken_level_is_named_and_the_menu_stays() {
    let home = home();
    fs::write(home.path().join("levels/broken.tmx"), "<map").unwrap();
    let mut front = Front::at(home);
    front.choose(&["Your levels", "broken"]);
    front.expect("broken.tmx: ");
    assert_eq!(front.screen(), Screen::Custom);
}

#[test]
fn a_pad_types_a_name_from_the_grid() {
    let mut front = Front::with_pad();
    front.choose(&["Settings", "Game", "Your name", "a", "m", "y"]);
    front.make(CLEAR);
    front.choose(&["A/a"]);
    front.make(RIGHT);
    front.choose(&["a é я", "a é я", "В"]);
    front.make(PAUSE);
    assert_eq!(front.highlighted(), "Your name amВ");
}

#[test]
fn a_new_story_shows_its_later_levels_locked_and_does_not_go_to_them() {
    let mut front = Front::new();
    front.choose(&["Campaign", "New game"]);
    front.make(PAUSE);
    front.choose(&["Pick a level", "Customs"]);
    front.expect("Finish the level before it");
    front.wait(30);
    assert_eq!(
        (front.screen(), front.scene().map.name()),
        (Screen::PickLevel, "dock")
    );
}

#[test]
fn levels_are_listed_whatever_their_letter_case_and_from_subfolders() {
    let home = home();
    for (file, title) in [("UPPER.TMX", "Loud"), ("a/b/corridor.tmx", "Deep")] {
        let file = home.path().join("levels").join(file);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, CORRIDOR.replace("Corridor", title)).unwrap();
    }
    let mut front = Front::at(home);
    front.choose(&["Your levels"]);
    front.expect("Corridor Loud Deep");
    front.choose(&["Deep"]);
    assert_eq!(front.scene().map.title, "Deep");
}
