### Text over a match. A message with one value calls it $it.

percent = { $it }%
par = par { $it }
unbound = (no key)

## Places

enemies-left = { $it ->
    [one] 1 enemy left
   *[other] { $it } enemies left
}
needs-key = Needs the { $it } key
gate-locked = Locked
gate-ready = Ready
gate-complete = Complete
gate-perfect = Perfect
gate-enter = Enter
gate-demo = Watch a bot
demo = Demo
demo-ends = Press any button

## Events

feed-joined = joined
feed-left = left
feed-checkpoint = Checkpoint
feed-secret = Secret found
feed-secret-icon = secret
feed-exit-open = The exit is open
feed-exit-open-icon = lock
feed-wave-cleared = Wave cleared
wave = Wave { $it }
wave-starts = Resupply! They come in { $it }
returns-in = Back in { $it }
returns-at-break = Back when the wave is over
fallen = You fell

## Results

level-complete = Level complete
found-exit = found the exit
wins = { $it } wins
match-over = Match over
overrun = Overrun
wave-reached = You reached wave { $it }
ready = Ready
press-to-go-on = Continue
press-for-next = Ready
vote = Vote
up-next = Next: { $it }
vote-lobby = Back to the lobby
vote-end = End the match
rematch = Rematch
stat-time = Time
stat-deaths = Deaths
stat-shots = Shots
stat-hits = Hits
stat-accuracy = Aim
stat-kills = Kills
stat-frags = Frags

## What killed someone. Any other cause shows under its own name.

cause-lander_gun = lander
cause-enemy_rifle = soldier
cause-enemy_blaster = soldier
cause-green_soldier = soldier
cause-blue_soldier = soldier
cause-turret_gun = turret
cause-sniper_rifle = sniper
cause-gunship_gun = gunship
cause-warden = The Warden
cause-warden_cannon = The Warden
cause-warden_mortar = The Warden
cause-warden_rockets = The Warden

## Credits. A line that starts with # is a heading.

credits-roll =
    # Code, levels, art and sound
    Made for this game by an AI model
    # Built on
    Rust · Bevy · GGRS · Matchbox · Kira
    Tiled's map format
    # Licence
    MIT or Apache-2.0
credits-crew = The crew
credits-thanks = Thank you for playing
