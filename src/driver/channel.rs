//! Lines of JSON over a socket.

use anyhow::{Context, Result, bail};
use rustix::net::{self, SendAncillaryBuffer, SendAncillaryMessage, SendFlags};
use serde::{Serialize, de::DeserializeOwned};
use std::io::{self, IoSlice, Write};
use std::os::{fd::BorrowedFd, unix::net::UnixStream};
use std::{mem::MaybeUninit, time::Duration};

/// The longest message.
pub const MOST_BYTES: usize = 8 << 20;
/// How long trusted code may take to answer, on however busy a machine.
const PATIENCE: Duration = Duration::from_secs(120);

pub struct Channel {
    pub socket: UnixStream,
    unread: Vec<u8>,
    /// How much of `unread` is known to hold no line end.
    searched: usize,
    unsent: Vec<u8>,
    /// The bytes of all messages taken so far.
    pub taken: usize,
}

impl Channel {
    /// This side, and the socket for the other.
    pub fn pair() -> io::Result<(Channel, UnixStream)> {
        let (socket, theirs) = UnixStream::pair()?;
        socket.set_read_timeout(Some(PATIENCE))?;
        socket.set_write_timeout(Some(PATIENCE))?;
        Ok((Channel { socket, unread: vec![], searched: 0, unsent: vec![], taken: 0 }, theirs))
    }

    pub fn send(&mut self, message: &impl Serialize) -> io::Result<()> {
        let mut line = serde_json::to_vec(message)?;
        line.push(b'\n');
        self.socket.write_all(&line)
    }

    /// Sends on a socket that does not block, since a program may never read. [`Channel::push`] sends what is left.
    pub fn post(&mut self, message: &impl Serialize) -> serde_json::Result<()> {
        serde_json::to_writer(&mut self.unsent, message)?;
        self.unsent.push(b'\n');
        self.push();
        Ok(())
    }

    pub fn push(&mut self) {
        match (&self.socket).write(&self.unsent) {
            Ok(size) => drop(self.unsent.drain(..size)),
            Err(error) if matches!(error.kind(), io::ErrorKind::WouldBlock | io::ErrorKind::Interrupted) => {}
            // The other side is gone, which the next read shows.
            Err(_) => self.unsent.clear(),
        }
    }

    pub fn has_unsent(&self) -> bool {
        !self.unsent.is_empty()
    }

    /// At most two. They need a byte to travel with.
    pub fn send_descriptors(&mut self, descriptors: &[BorrowedFd]) -> io::Result<()> {
        let mut space = [MaybeUninit::uninit(); rustix::cmsg_space!(ScmRights(2))];
        let mut rights = SendAncillaryBuffer::new(&mut space);
        rights.push(SendAncillaryMessage::ScmRights(descriptors));
        net::sendmsg(&self.socket, &[IoSlice::new(b"d")], &mut rights, SendFlags::empty())?;
        Ok(())
    }

    /// Reads once; `false` when the other side is gone or says too much.
    pub fn fill(&mut self) -> bool {
        self.unread.reserve(32768);
        match rustix::io::read(&self.socket, rustix::buffer::spare_capacity(&mut self.unread)) {
            Ok(size) => size > 0 && self.unread.len() <= MOST_BYTES,
            Err(error) => error == rustix::io::Errno::INTR,
        }
    }

    /// The next message, if all of it has been read.
    pub fn take<T: DeserializeOwned>(&mut self) -> Option<serde_json::Result<T>> {
        let Some(offset) = self.unread[self.searched..].iter().position(|&byte| byte == b'\n') else {
            self.searched = self.unread.len();
            return None;
        };
        let end = std::mem::take(&mut self.searched) + offset;
        let message = serde_json::from_slice(&self.unread[..end]);
        self.unread.drain(..=end);
        self.taken += end;
        Some(message)
    }

    /// Waits for a message from the harness's trusted side.
    pub fn receive<T: DeserializeOwned>(&mut self) -> Result<T> {
        loop {
            if let Some(message) = self.take() {
                return message.context("the Python harness sent something unexpected");
            }
            if !self.fill() {
                bail!("the Python harness stopped answering");
            }
        }
    }
}
