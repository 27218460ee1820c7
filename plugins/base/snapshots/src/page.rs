//! Where snapshots are kept: each type has one reused buffer for each page.

/// The index of one snapshot in every type's buffers.
#[derive(Clone, Copy)]
pub(crate) struct Page(pub usize);

impl Page {
    /// Never written, so it holds no entities and every resource's default.
    pub const BLANK: Page = Page(0);
    /// Where bytes are encoded from and decoded to.
    pub const BYTES: Page = Page(1);
    const FIRST_IN_RING: usize = 2;
}

/// Which frame is on each page of the ring.
pub(crate) struct FrameRing(Vec<Option<u32>>);

impl FrameRing {
    pub fn new(depth: usize) -> Self {
        Self(vec![None; depth])
    }

    /// With those that are not in the ring.
    pub fn page_count(&self) -> usize {
        Page::FIRST_IN_RING + self.0.len()
    }

    /// The page to save `frame` on, in place of whichever frame was there.
    #[inline]
    pub fn claim(&mut self, frame: u32) -> Page {
        let place = self.place(frame);
        self.0[place] = Some(frame);
        Page(Page::FIRST_IN_RING + place)
    }

    #[inline]
    pub fn find(&self, frame: u32) -> Option<Page> {
        let place = self.place(frame);
        (self.0[place] == Some(frame)).then_some(Page(Page::FIRST_IN_RING + place))
    }

    pub fn clear(&mut self) {
        self.0.fill(None);
    }

    #[inline]
    fn place(&self, frame: u32) -> usize {
        frame as usize % self.0.len()
    }
}
