//! A home router's UPnP server. It speaks HTTP, so a helper host at the router's address takes its
//! connections and hands them to a thread here.

use std::{
    io::{BufRead, BufReader, Read, Write},
    os::unix::net::{UnixListener, UnixStream},
    path::Path,
    process::{Child, Command},
    thread,
};

use crate::{packet::Protocol, switch::NetworkSwitch};

const SERVICE: &str = "urn:schemas-upnp-org:service:WANIPConnection:1";

/// The number that the switch knows a host's helper by.
pub(crate) fn helper_of(host: u8) -> u8 {
    host + 100
}

pub(crate) fn announcement(host: u8) -> String {
    format!(
        "HTTP/1.1 200 OK\r\nLOCATION: http://192.168.{host}.1:5000/device\r\nST: urn:schemas-upnp-org:device:InternetGatewayDevice:1\r\n\r\n"
    )
}

/// Starts to serve, and returns the process that listens on the helper.
pub(crate) fn serve(
    folder: &Path,
    host: u8,
    switch: NetworkSwitch,
    mut on_helper: Command,
) -> Child {
    let path = folder.join(format!("upnp{host}"));
    let listener = UnixListener::bind(&path).expect("the folder is writable");
    thread::spawn(move || {
        listener
            .incoming()
            .flatten()
            .for_each(|it| _ = answer(it, host, &switch))
    });
    let target = format!("UNIX-CONNECT:{}", path.display());
    on_helper
        .args(["socat", "TCP-LISTEN:5000,fork", &target])
        .spawn()
        .expect("socat is installed")
}

fn answer(stream: UnixStream, host: u8, switch: &NetworkSwitch) -> Option<()> {
    let mut reader = BufReader::new(&stream);
    let head: Vec<_> = reader
        .by_ref()
        .lines()
        .map_while(Result::ok)
        .take_while(|it| !it.is_empty())
        .collect();
    let length = head.iter().find_map(|it| {
        it.to_lowercase()
            .strip_prefix("content-length: ")?
            .parse()
            .ok()
    });
    let mut request = String::new();
    reader
        .take(length.unwrap_or(0))
        .read_to_string(&mut request)
        .ok()?;
    let body = match head.first()?.split(' ').nth(1)? {
        "/device" => format!(
            "<root><device><serviceList><service><serviceType>{SERVICE}</serviceType><SCPDURL>/actions</SCPDURL><controlURL>/control</controlURL></service></serviceList></device></root>"
        ),
        "/actions" => actions(),
        _ => control(&request, host, switch)?,
    };
    write!(
        &stream,
        "HTTP/1.1 200 OK\r\nConnection: close\r\nContent-Length: {}\r\n\r\n{body}",
        body.len()
    )
    .ok()
}

fn actions() -> String {
    let action = |name: &str, arguments: &str| {
        let argument =
            |name| format!("<argument><name>New{name}</name><direction>in</direction></argument>");
        let arguments: String = arguments.split(' ').map(argument).collect();
        format!("<action><name>{name}</name><argumentList>{arguments}</argumentList></action>")
    };
    let add = action(
        "AddPortMapping",
        "ExternalPort Protocol InternalPort InternalClient LeaseDuration",
    );
    format!(
        "<scpd><actionList>{add}{}</actionList></scpd>",
        action("DeletePortMapping", "ExternalPort Protocol")
    )
}

fn control(request: &str, host: u8, switch: &NetworkSwitch) -> Option<String> {
    let value = |name| {
        request
            .split_once(&format!("<New{name}>"))?
            .1
            .split('<')
            .next()
    };
    let number = |name| value(name).and_then(|it| it.parse::<u16>().ok());
    let mut actions = [
        "GetExternalIPAddress",
        "AddPortMapping",
        "DeletePortMapping",
    ]
    .into_iter();
    let action = actions.find(|it| request.contains(it))?;
    let outside = switch.with_router(host, |router| {
        if let Some(port) = number("ExternalPort") {
            let protocol = if value("Protocol") == Some("TCP") {
                Protocol::Tcp
            } else {
                Protocol::Udp
            };
            let inside = number("InternalPort").unwrap_or(port);
            router.map(
                protocol,
                (inside, port),
                number("LeaseDuration").unwrap_or(0).into(),
            );
        }
        router.outside
    });
    Some(format!(
        "<Envelope><Body><{action}Response><NewExternalIPAddress>{outside}</NewExternalIPAddress></{action}Response></Body></Envelope>"
    ))
}
