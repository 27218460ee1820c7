//! Two levels that between them use all of the rules.

use ochre_core::Flow;

use crate::Sketch;

/// A small level with every prop, weapon and enemy, whose gate leads to the orb.
pub fn everything() -> Sketch {
    let rows = "..l...........................................
                ................u............................t
                ....L.......-----.....H....V.......W..........
                ......................H.......................
                ...1.o.j.w.2....3..D..H.......F...............
                .G.P.k.a.r.m.s.TT..D.CH.BB.QS.F.e.g.b.n.d.z.JE
                ########pp#####hh#########################XX##";
    let legend = [
        "l light style=flicker",
        "u gunship",
        "t turret",
        "L lift route=0,0~0,50",
        "V platform route=0,0~60,20",
        "W warden",
        "1 health",
        "o coin",
        "j jetpack",
        "w weapon kind=rockets",
        "2 armour",
        "3 ammo",
        "D door key=red close_seconds=1",
        "F door",
        "G gate level=last",
        "k key color=red",
        "a lander",
        "r spring",
        "m sign text=Hello",
        "s switch target=@F seconds=2",
        "T trigger target=@J secret=true",
        "B block",
        "Q barrel",
        "S spawn",
        "e nest",
        "n sniper",
        "d shield_bearer",
        "J jumper",
        "p pad",
        "h hazard",
    ];
    let last = Sketch::new("...... PO..R. ######")
        .with('O', "orb")
        .with('R', "rocket");
    let sketch = legend.iter().fold(Sketch::new(rows), |sketch, entry| {
        sketch.with(entry.as_bytes()[0].into(), &entry[2..])
    });
    sketch
        .set("loadout", "shotgun grenades rockets beam vortex")
        .set("waves", "zombie 3, jumper 1, gunship 1")
        .set("next", "last")
        .beside("last", last)
        .settings(|settings| settings.flow = Flow::Classic)
        .players(4)
}

/// A small level with each kind of ground, shape and logic.
pub fn contraptions() -> Sketch {
    let rows = r"1.2.3....................KKKKKKKKK
                 .............uuu..........KKKKKKK.
                 ...dd..rrrr..uuu......TT..D...ssss
                 ...dd........uuu......TT..D...ssss
                 .PaddS../#\..uuu._.|b.TTN.D.z.ssss
                 ###ccccc####iiii#wwww#############
                 #################wwww#############";
    let legend = [
        "1 delay repeats=true target=@u",
        "2 toggle target=@c target2=@w",
        "3 counter target=@D",
        "K camera",
        "u wind direction=up",
        "d dialogue text=Radio:~Hello target=@3",
        "r crumble",
        "T trigger seconds=1 target=@N target2=@2",
        "D door inverted=true needs=all",
        "s soil",
        "a teleporter to=@b",
        "b teleporter to=@a",
        "S switch toggles=true target=@2 target2=@3",
        "N spawner waves=zombie~2;jumper~2 target=@D",
        "z zombie target=@3",
        "c conveyor",
        "i ice",
        "w water",
    ];
    let sketch = legend.iter().fold(Sketch::new(rows), |sketch, entry| {
        sketch.with(entry.as_bytes()[0].into(), &entry[2..])
    });
    sketch.set("loadout", "grenades rockets").players(4)
}
