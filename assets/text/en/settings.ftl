### The settings screens. A message called NAME-help explains the row called NAME.

settings-not-saved = Settings are not saved. { $it }

game-settings = Game
name = Your name
speed = Game speed
speed-help = Online matches always run at full speed

video-settings = Video
fullscreen = Fullscreen
vsync = Vsync
interface-scale = Interface scale
scale = { $it ->
    [0] Automatic
   *[other] { $it }×
}
shake = Screen shake
flashes = Flashes

sound-settings = Sound
master-volume = Everything
music-volume = Music
effects-volume = Effects

key-settings = Keys and mouse
pad-settings = Pad
move-dead-zone = Left stick dead zone
aim-dead-zone = Right stick dead zone
aim-assist = Aim assist
aim-assist-help = Bends the right stick's aim towards a target in sight
press-a-button = Press… { $it }
conflict = Conflict: also does { $it }
unbind = Unbind
reset-bindings = Reset to defaults

action-left = Left
action-right = Right
action-up = Up, climb
action-down = Down, crouch
action-jump = Jump
action-fire = Fire
action-use = Use
action-reload = Reload
action-switch = Switch weapon
action-scores = Scores
action-menu = Pause
action-chat = Chat
action-network = Network panel

## Keys and buttons. Any other shows under its code.

key-ArrowLeft = ←
key-ArrowRight = →
key-ArrowUp = ↑
key-ArrowDown = ↓
key-Escape = Esc
key-Delete = Del
key-ShiftLeft = L Shift
key-ShiftRight = R Shift
key-ControlLeft = L Ctrl
key-ControlRight = R Ctrl
key-AltLeft = L Alt
key-AltRight = R Alt
key-Comma = ,
key-Period = { "." }
key-Slash = /
key-Backslash = \
key-Semicolon = ;
key-Quote = '
key-Backquote = `
key-Minus = -
key-Equal = =
key-BracketLeft = { "[" }
key-BracketRight = ]
pad-LeftTrigger = LB
pad-RightTrigger = RB
pad-LeftTrigger2 = LT
pad-RightTrigger2 = RT
pad-LeftThumb = L3
pad-RightThumb = R3
