//! Listens on loopback, and lets through only the requests of the person who started the desk.

use super::{
    exchange::{Reply, Request},
    routes,
    state::Desk,
    tools::lock,
};
use crate::{report::html::in_address, text::MAX_FILE_BYTES};
use anyhow::{Context, Result};
use oxhttp::{
    Server,
    model::{self as http, Body, Method, header},
};
use sha2::{Digest, Sha256};
use std::{
    io::Read,
    net::{Ipv4Addr, TcpListener},
    sync::{Arc, Mutex},
};

/// A page may load only the desk's own scripts, talk only to the desk, and be framed by no one.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'self'; connect-src 'self'; \
                      form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

pub struct Addresses {
    /// It holds the token.
    pub desk: String,
    /// Leads to the desk once. It is for the command that opens a browser, which other users can read.
    pub once: String,
}

struct Gate {
    port: u16,
    token: String,
    once: Mutex<Option<String>>,
}

/// Answers requests on other threads until the process ends. With `port` 0, the system picks one.
pub fn serve(desk: Arc<Desk>, port: u16) -> Result<Addresses> {
    let cannot_listen = || format!("cannot listen on port {port}; give another --port");
    // The server does not tell which port it got, so a free one is found first.
    let address = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).with_context(cannot_listen)?.local_addr()?;
    let [token, once] = [(); 2].map(|()| format!("{:032x}", rand::random::<u128>()));
    let addresses =
        Addresses { desk: format!("http://{address}/{token}/"), once: format!("http://{address}/{once}/") };
    let gate = Gate { port: address.port(), token, once: Mutex::new(Some(once)) };
    Server::new(move |request| gate.answer(&desk, request))
        .bind(address)
        .spawn()
        .with_context(cannot_listen)?;
    Ok(addresses)
}

impl Gate {
    fn answer(&self, desk: &Desk, request: &mut http::Request<Body>) -> http::Response<Body> {
        if !self.is_from_here(request) {
            return response(Reply::text(403, "The desk answers only its own pages."), None);
        }
        let path = request.uri().path().trim_start_matches('/').to_string();
        let (token, page) = path.split_once('/').unwrap_or((&path, ""));
        let is_once = lock(&self.once).take_if(|once| is_same_secret(token, once)).is_some();
        let is_token = is_same_secret(token, &self.token);
        if is_once || is_token && !path.contains('/') {
            return response(Reply::text(303, ""), Some(format!("/{}/", self.token)));
        }
        if !is_token {
            return response(
                Reply::text(403, "Open the whole address that `playgrade review` printed."),
                None,
            );
        }
        match read(request, page) {
            Ok(request) => response(routes::answer(desk, &request), None),
            Err(refusal) => response(refusal, None),
        }
    }

    /// Another site's page may send a request here, under its own name or with its own origin.
    fn is_from_here(&self, request: &http::Request<Body>) -> bool {
        let headers = request.headers();
        let hosts = ["127.0.0.1", "localhost"].map(|name| format!("{name}:{}", self.port));
        let Some(host) = hosts.iter().find(|own| headers.get(header::HOST).is_some_and(|host| host == *own))
        else {
            return false;
        };
        headers.get_all(header::ORIGIN).iter().all(|origin| *origin == format!("http://{host}"))
    }
}

/// Sums are compared, so the time that it takes says nothing about the secret.
fn is_same_secret(given: &str, secret: &str) -> bool {
    Sha256::digest(given) == Sha256::digest(secret)
}

fn read(request: &mut http::Request<Body>, page: &str) -> Result<Request, Reply> {
    if ![Method::GET, Method::POST].contains(request.method()) {
        return Err(Reply::text(405, "The desk takes only GET and POST."));
    }
    let mut body = Vec::new();
    let read = request.body_mut().take(MAX_FILE_BYTES + 1).read_to_end(&mut body);
    if read.map_err(|_| Reply::text(400, "the request was cut short"))? as u64 > MAX_FILE_BYTES {
        return Err(Reply::text(413, &format!("the file is over the limit of {} MB", MAX_FILE_BYTES >> 20)));
    }
    let query = request.uri().query().unwrap_or("");
    let mut fields: Vec<(String, String)> = form_urlencoded::parse(query.as_bytes()).into_owned().collect();
    let content_type = request.headers().get(header::CONTENT_TYPE);
    if content_type.is_some_and(|it| it.as_bytes().starts_with(b"application/x-www-form-urlencoded")) {
        fields.extend(form_urlencoded::parse(&body).into_owned());
    }
    Ok(Request { is_post: request.method() == Method::POST, page: page.into(), fields, file: body })
}

fn response(reply: Reply, location: Option<String>) -> http::Response<Body> {
    let mut response = http::Response::builder()
        .status(reply.status)
        .header(header::CONTENT_TYPE, reply.content_type)
        .header(header::CONTENT_SECURITY_POLICY, POLICY)
        .header(header::X_CONTENT_TYPE_OPTIONS, "nosniff")
        .header(header::REFERRER_POLICY, "same-origin")
        .header(header::CACHE_CONTROL, "no-store");
    if let Some(name) = reply.file_name {
        let disposition = format!("attachment; filename*=UTF-8''{}", in_address(&name));
        response = response.header(header::CONTENT_DISPOSITION, disposition);
    }
    if let Some(location) = location {
        response = response.header(header::LOCATION, location);
    }
    response.body(Body::from(reply.body)).expect("every header is plain ASCII")
}
