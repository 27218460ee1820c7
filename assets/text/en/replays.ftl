### Replays. A message called NAME-help explains the row called NAME.

replays = Replays
replays-help = Every match is recorded
replays-none = Play a match, and its replay will be here.
replay = Replay
replay-facts = { $date } UTC · { $length } · { $size } kB
replay-holds-record = Holds a record time, so it is never removed
replay-is-kept = Kept, so it is never removed
replay-is-automatic = Will make way for newer replays unless you keep it
replay-unreadable = Cannot be read
replay-watch = Watch
replay-keep = Keep
replay-name = Name
replay-name-help = Naming a replay keeps it
replay-delete = Delete
replay-delete-sure = Press again to delete it for good
replay-flawed = This replay ends early: { $it }
replay-not-recorded = This match is not being recorded. { $it }
ghost = Race your ghost
ghost-help = Your best run of a level plays beside you

## Watching

viewer-step_back = ← Step
viewer-reverse = Reverse
viewer-play = Play
viewer-pause = Pause
viewer-step_on = Step →
viewer-slower = Slower
viewer-faster = Faster
viewer-more = More…
viewer-view = View
viewer-as-recorded = As recorded
viewer-free = Free camera
viewer-steer = Move or drag to look around
viewer-inputs = Show inputs
viewer-take-over = Take over as { $it }
viewer-take-over-help = Play on from here, with bots for the others. It sets no record.
viewer-not-taken-over = This replay cannot be taken over: { $it }
viewer-leave = Stop watching

input-left = ←
input-right = →
input-up = ↑
input-down = ↓
input-jump = Jump
input-fire = Fire
input-use = Use
input-reload = Reload
input-switch = Switch

## Movies

movie-from = Mark the movie's start here
movie-to = Mark the movie's end here
movie-unmark = Unmark
movie = Make a movie
movie-range = From { $from } to { $to }
movie-make = Make it
movie-replace = That movie exists. Press again to replace it.
movie-format = Format
movie-pictures = PNG and WAV
movie-size = Size
movie-starting = Starting…
movie-left = { $it } left
movie-cancel = Cancel
movie-done = The movie is at { $it }
