//! Stands in for every cloud and proxy, on loopback. It forwards nothing.

use std::{
    io::{self, BufRead, BufReader, Read, Write},
    net::{Ipv4Addr, SocketAddr, TcpListener, TcpStream},
    sync::Arc,
    thread,
};

use anyhow::Result;
use base64::{Engine, prelude::BASE64_URL_SAFE_NO_PAD};
use rustls::{ServerConfig, ServerConnection, StreamOwned, pki_types::PrivatePkcs8KeyDer};
use serde_json::{Value as Json, json};

/// Serves as tenant, subscription, client and object id.
pub const UUID: &str = "00000000-0000-4000-8000-000000000001";
const TLS_HANDSHAKE: u8 = 0x16;

/// Speaks HTTP and HTTPS on one port, for the rest of the process's life.
pub struct Mock {
    pub address: SocketAddr,
    pub certificate_pem: String,
}

impl Mock {
    pub fn start() -> Result<Mock> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let address = listener.local_addr()?;
        let identity = rcgen::generate_simple_self_signed([address.ip().to_string()])?;
        let key = PrivatePkcs8KeyDer::from(identity.signing_key.serialize_der());
        #[allow(deprecated, reason = "a mock on loopback needs no post-quantum key exchange")]
        let crypto = rustls::crypto::ring::default_provider();
        let tls = ServerConfig::builder_with_provider(crypto.into())
            .with_safe_default_protocol_versions()?
            .with_no_client_auth()
            .with_single_cert(vec![identity.cert.der().clone()], key.into())?;
        let tls = Arc::new(tls);
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let tls = tls.clone();
                thread::spawn(move || accept(stream, tls, address));
            }
        });
        Ok(Mock { address, certificate_pem: identity.cert.pem() })
    }
}

fn accept(stream: TcpStream, tls: Arc<ServerConfig>, address: SocketAddr) -> Result<()> {
    stream.set_nodelay(true)?;
    let mut first = [0];
    stream.peek(&mut first)?;
    match first {
        [TLS_HANDSHAKE] => serve(StreamOwned::new(ServerConnection::new(tls)?, stream), address),
        _ => serve(stream, address),
    }
}

fn serve(stream: impl Read + Write, address: SocketAddr) -> Result<()> {
    let mut stream = BufReader::new(stream);
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") && stream.read_until(b'\n', &mut head)? > 0 {}
    let mut headers = [httparse::EMPTY_HEADER; 100];
    let mut request = httparse::Request::new(&mut headers);
    request.parse(&head)?;
    let length =
        request.headers.iter().find(|header| header.name.eq_ignore_ascii_case("content-length"));
    let length =
        length.and_then(|header| str::from_utf8(header.value).ok()?.parse().ok()).unwrap_or(0);
    io::copy(&mut stream.by_ref().take(length), &mut io::sink())?;

    let (status, body) = match answer(request.path.unwrap_or_default(), address) {
        Some(body) => ("200 OK", body),
        // In the words of each cloud. Clients do not retry it.
        None => (
            "404 Not Found",
            json!({"__type": "ResourceNotFoundException", "error": {"code": 404, "message": "not found"}}),
        ),
    };
    let body = body.to_string();
    let head = format!(
        "Content-Type: application/json\r\nContent-Length: {}\r\nConnection: close",
        body.len()
    );
    stream.get_mut().write_all(format!("HTTP/1.1 {status}\r\n{head}\r\n\r\n{body}").as_bytes())?;
    Ok(stream.get_mut().flush()?)
}

/// Just enough of Azure for its providers to sign in.
fn answer(target: &str, address: SocketAddr) -> Option<Json> {
    let path = target.split('?').next()?;
    let base = format!("https://{address}");
    if path == "/metadata/endpoints" {
        let cloud = json!({
            "name": "AzureCloud",
            "resourceManager": base,
            "microsoftGraphResourceId": base,
            "graph": base,
            "graphAudience": base,
            "authentication": {"loginEndpoint": base, "audiences": [base], "tenant": "common", "identityProvider": "AAD"},
            "suffixes": {"storage": "storage.invalid", "keyVaultDns": "vault.invalid", "mhsmDns": "hsm.invalid"},
        });
        // The older version of this API lists every cloud.
        Some(if target.contains("api-version=2020") { json!([cloud]) } else { cloud })
    } else if path.ends_with("/token") {
        let claims = json!({"oid": UUID, "tid": UUID, "appid": UUID, "exp": u32::MAX});
        let parts = [json!({"alg": "none"}), claims, json!("")]
            .map(|part| BASE64_URL_SAFE_NO_PAD.encode(part.to_string()));
        Some(json!({"access_token": parts.join("."), "token_type": "Bearer", "expires_in": 86_400}))
    } else {
        None
    }
}
