### Online play. A message called NAME-help explains the row called NAME.

online = Online
offline = Offline
cancel = Cancel
host = Host a match
host-help = Open a lobby that friends join by its invite
join = Join a match
join-help = By an invite, or from the list of public matches
open-lobby = Open the lobby
friends-are = Friends are
friends-are-help = For the internet, your router is asked to open a port while you host
on-this-network = on this network
on-the-internet = on the internet
public = Public
public-help = Lists the match on your network, and on your signalling server
paste-invite = Paste an invite and join
invite = Invite
no-invite = Copy the invite that the host sent you, or type it in
invite-help = Like 192.168.1.20:3536/code
spectate = Only watch
on-lan = LAN
on-server = Server
no-public-matches = No public matches found yet

stage-connecting = Reaching the host
stage-downloading = Fetching the match
stage-lobby = In the lobby
stage-playing = Connected
stage-spectating = Watching
stage-regrouping = Getting everyone in step
stage-rejoining = Cut off. Finding the way back

## The lobby

lobby = Lobby
leave-lobby = Leave the lobby?
stay = Stay
mode = Mode
colour = Colour
copy-invite = Copy invite
invite-copied = The invite is on the clipboard
invite-not-copied = There is no clipboard. The invite is { $it }
new-invite = You host this match. Its invite is { $it }
reach-machine = This invite works only on this machine. Connect to a network and host again.
reach-lan = This invite works on your local network only. For friends in other homes, host again and choose the internet.
port-asking = Asking your router to open a port
port-refused = Your router did not open a port, so this invite works on your network only. Forward TCP and UDP to { $it } and put your public address in the invite, let a friend host, or name a server in Settings, Online.
port-behind-another = Your router is behind another, so this invite works only on your network or over IPv6. Let a friend host, or name a server in Settings, Online.
back-to-lobby = Back to the lobby
megabytes = { $it } MB
win-count = { $it ->
    [one] 1 win
   *[other] { $it } wins
}
reach-internet = This invite works from the internet.
more-machines = and { $it } more
watching = watching
kick = Kick
kick-sure = Press again to kick for good
machine-joined = { $it } joined
machine-left = { $it } left
chat = Chat
no-chat = Nobody has spoken yet
desync = The machines disagreed about: { $it }. It has been repaired.
desync-report = Both states are in { $it }

## The network panel

milliseconds = { $it } ms
kilobytes-a-second = { $it } kB/s
pixels = { $it } px
loss = { $it }% lost
relayed = relayed
unreached = no link
away = away
lag-silent = no connection
lag-busy = game not running
lag-catching-up = catching up
lag-lossy = losing packets
lag-far = far away
you-are-cut-off = Connection lost. Trying again
you-are-away = You are away while the game catches up
net-delay = Input delay
net-role = Role
role-hub = hub
role-leaf = through a hub
net-frames = Frames a second
net-sent = Sent
net-received = Received
net-depth = Rollback depth
net-rollbacks = Rollbacks
net-correction = Correction
net-desyncs = Desyncs

## Settings

online-settings = Online settings
input-delay = Input delay
input-delay-help = More delay means fewer corrections
adaptive-delay = Automatic
ticks = { $it ->
    [one] 1 tick
   *[other] { $it } ticks
}
lockstep = Lockstep
lockstep-help = Waits for the others' input, and never predicts it
network-panel = Network panel
flash-corrections = Flash corrections
flash-corrections-help = Players flash when a rollback moves them
signal = Signalling server
signal-help = A ws:// or wss:// address. Leave it empty to use the built-in one.
ice-servers = STUN and TURN
ice-servers-help = stun: and turn: addresses, with spaces between them
turn-user = TURN user
turn-password = TURN password
turn-password-help = It is kept in the settings file, and not shown here
