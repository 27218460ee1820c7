//! Sends and receives packets, directly or through one member.

use std::time::Duration;

use ochre_epochs::MachineId;

use crate::{
    MAX_BULK, Mesh, MeshEvent, Packet,
    handshake::SignalPath,
    link::Channel,
    packet::{MAX_MESSAGE, PART, PacketHeader},
};

/// A link silent for longer than this carries probes in place of datagrams. After a timeout SCTP
/// lets 1,191 bytes out, and then nothing until its next, which is 2, 4 or 8 s later. Probes make
/// those bytes last, so the link works again as soon as the network does.
const PROBE_ONLY: Duration = Duration::from_millis(550);
/// A link silent for longer than this is given no messages if a relay might take them.
const MESSAGES_UNTIL: Duration = Duration::from_secs(2);

impl Mesh {
    /// Sends a datagram, which may be lost, repeated or overtaken. Routes are found and measured
    /// with these, so send every peer several a second.
    pub fn send_datagram(&mut self, to: MachineId, payload: &[u8]) {
        let now = self.now;
        let Some(peer) = self.peers.get_mut(&to) else {
            return;
        };
        let status = peer.count_sent(now);
        let bytes = status
            .map_or(PacketHeader::Datagram, PacketHeader::Measured)
            .with(payload);

        if let Some(relay) = self.relay_to(to) {
            self.transmit(
                relay,
                Channel::Unreliable,
                PacketHeader::For(to).with(&bytes),
            );
        }
        self.transmit(to, Channel::Unreliable, bytes);
    }

    /// Sends a message of up to [`MAX_BULK`] bytes.
    pub fn send(&mut self, to: MachineId, message: &[u8]) {
        let parts = message.chunks(PART).enumerate().map(|(index, part)| {
            let last = (index + 1) * PART >= message.len();
            let index = index as u16;
            PacketHeader::Part { index, last }.with(part)
        });
        self.send_reliably(to, parts);
    }

    /// Sends a message that its sender repeats until it has had its effect. It may be lost, but is
    /// not held up behind a loss, which on the reliable channel takes seconds to make good.
    pub fn send_unreliably(&mut self, to: MachineId, message: &[u8]) {
        if message.len() > PART {
            return self.send(to, message);
        }
        let packet = PacketHeader::Part {
            index: 0,
            last: true,
        }
        .with(message);
        match self.relay_to(to) {
            Some(relay) => self.transmit(
                relay,
                Channel::Unreliable,
                PacketHeader::For(to).with(&packet),
            ),
            None => self.transmit(to, Channel::Unreliable, packet),
        }
    }

    pub(crate) fn send_reliably(
        &mut self,
        to: MachineId,
        packets: impl IntoIterator<Item = Vec<u8>>,
    ) {
        let peer = self.peers.get(&to);
        // A link that is merely in doubt will still deliver, unlike a relay that is only a guess.
        let keep_link = peer.is_some_and(|peer| {
            peer.working_relay(self.now).is_none() && peer.is_heard_within(MESSAGES_UNTIL, self.now)
        });
        let relay = self.relay_to(to);
        for packet in packets {
            match relay {
                Some(relay) if !keep_link => self.transmit(
                    relay,
                    Channel::Reliable,
                    PacketHeader::For(to).with(&packet),
                ),
                _ => self.transmit(to, Channel::Reliable, packet),
            }
        }
    }

    /// Takes a packet from the link to `from`.
    pub(crate) fn receive(&mut self, from: MachineId, channel: Channel, bytes: &[u8]) {
        let now = self.now;
        let Some(peer) = self.peers.get_mut(&from) else {
            return;
        };
        if !peer.packets.spend(1, now) || !peer.bytes.spend(bytes.len(), now) {
            return self.expel(from);
        }
        peer.heard_directly = Some(now);
        let (data, acks) = peer.incoming.count(bytes.len(), now);
        self.received_bytes += data;
        self.sent_bytes += acks;
        let Some(packet) = Packet::decode(bytes) else {
            return self.penalise(from);
        };
        let trusted = self.members.contains(&from);
        match packet.header {
            PacketHeader::For(to) => {
                let wanted = trusted || self.members.contains(&to);
                // The size counts too, or a few large packets could pile up in a slow link.
                let cost = 1 + bytes.len() / 1024;
                if wanted && peer.forwards.spend(cost, now) && self.is_direct(to) {
                    self.transmit(to, channel, PacketHeader::From(from).with(packet.payload));
                }
            }
            PacketHeader::From(origin) if trusted => {
                self.receive_relayed(origin, from, packet.payload)
            }
            PacketHeader::From(_) => {}
            PacketHeader::Probe => peer.hears_directly = false,
            _ => self.deliver(from, packet),
        }
    }

    fn receive_relayed(&mut self, origin: MachineId, relay: MachineId, bytes: &[u8]) {
        let now = self.now;
        let (Some(packet), Some(peer)) = (Packet::decode(bytes), self.admit(origin)) else {
            return;
        };
        peer.relay = Some((relay, now));
        // A relay could put words in anyone's mouth, so it is not believed while there is a link.
        // Signals are signed, and are how a restarted machine replaces its link.
        if !peer.is_direct(now) || matches!(packet.header, PacketHeader::Handshake(_)) {
            self.deliver(origin, packet);
        }
    }

    fn deliver(&mut self, from: MachineId, Packet { header, payload }: Packet) {
        let Some(peer) = self.peers.get_mut(&from) else {
            return;
        };
        let status = match header {
            PacketHeader::Datagram => None,
            PacketHeader::Measured(status) => Some(status),
            // A whole message may arrive between the parts of a long one.
            PacketHeader::Part {
                index: 0,
                last: true,
            } if payload.len() <= PART => {
                return self.events.push(MeshEvent::Message(from, payload.into()));
            }
            PacketHeader::Part { index, last } => {
                let asked = self.bulk_from.contains(&from);
                let limit = if asked { MAX_BULK } else { MAX_MESSAGE };
                match peer.reassembly.add(index, last, payload, limit) {
                    Some(message) => self.events.push(MeshEvent::Message(from, message)),
                    None if peer.reassembly.len() > 0 => {
                        self.events.push(MeshEvent::Progress(from))
                    }
                    None => {}
                }
                return;
            }
            PacketHeader::Handshake(signal) => {
                return self.receive_signal(SignalPath::Mesh(from), signal);
            }
            PacketHeader::For(_)
            | PacketHeader::From(_)
            | PacketHeader::Probe
            | PacketHeader::Opened => return,
        };
        peer.count_received(status, self.now);
        self.events.push(MeshEvent::Datagram(from, payload.into()));
    }

    /// The member to send through, unless the link to `to` works.
    fn relay_to(&mut self, to: MachineId) -> Option<MachineId> {
        if self.is_direct(to) {
            return None;
        }
        let peer = self.peers.get_mut(&to)?;
        peer.guesses += 1;
        let (known, turn) = (peer.working_relay(self.now), peer.guesses);
        let usable = self
            .members
            .iter()
            .copied()
            .filter(|&id| self.is_direct(id));
        let usable: Vec<_> = usable.collect();
        match known {
            Some(relay) if usable.contains(&relay) => Some(relay),
            _ if self.members.contains(&to) => Some(usable[turn.checked_rem(usable.len())?]),
            _ => None,
        }
    }

    fn transmit(&mut self, to: MachineId, channel: Channel, mut bytes: Vec<u8>) {
        let Some(peer) = self.peers.get_mut(&to) else {
            return;
        };
        let heard = peer.is_heard_within(PROBE_ONLY, self.now);
        if channel == Channel::Unreliable && !heard {
            if !peer.probes.spend(1, self.now) {
                return;
            }
            bytes = PacketHeader::Probe.with(&[]);
        }
        if let Some(link) = &mut peer.link {
            let (data, acks) = peer.outgoing.count(bytes.len(), self.now);
            self.sent_bytes += data;
            self.received_bytes += if heard { acks } else { 0 };
            link.send(channel, bytes);
        }
    }
}
