//! Puts the room's screen together.

use ratatui::{
    layout::Rect,
    text::{Line, Span},
};

use super::{Following, RoomScreen, guidance, overlays::Overlay};
use crate::{
    describe,
    feed::Item,
    tui::{
        board::Marks,
        canvas::Canvas,
        dialog::Dialog,
        layout::Layout,
        race::{caption, track},
        scene::Scene,
        sidebar, status, text,
        watched::Watched,
    },
};

impl RoomScreen {
    pub(super) fn draw(&mut self, canvas: &mut Canvas, scene: Scene) {
        if let Some(Overlay::Replay(replay)) = &mut self.overlay {
            return replay.draw(canvas);
        }
        let mut header = self.header(canvas.area().width);
        header.extend(self.ssh_header(canvas.area().width));
        let size = scene.state().settings.size();
        let mut layout = Layout::of(canvas.area(), header.len() as u16, size, self.large_cells);
        // The order of the racers catches up with time, and not only with messages.
        self.settle_watched(scene);
        let mut message = self.message(scene);
        if self.shows_track(scene) {
            let (top, bottom) = (layout.header.bottom() + 1, layout.footer.y.saturating_sub(2));
            let track = Rect { y: top, height: bottom.saturating_sub(top), ..layout.footer };
            track::draw(canvas, track, &self.race.places, &self.feed, scene);
            (layout.message.y, layout.message.height) = (bottom, 2);
        } else {
            self.draw_rivals(canvas, &mut layout, scene);
            self.draw_game(canvas, &layout, scene);
            if layout.sidebar.is_empty() {
                let latest = self.feed.last().filter(|_| message.is_empty());
                message.extend(latest.map(|item| sidebar::feed_line(item, scene, self.theme)));
            }
            if !scene.is_racer() && message.len() < layout.message.height.into() {
                message.splice(..0, self.rest_of_the_field(layout.message.width, scene));
            }
        }
        status::draw_message(canvas, layout.message, &message);
        canvas.fill(layout.header, self.theme.panel());
        canvas.lines(layout.header, header);
        self.draw_footer(canvas, layout.footer, scene);

        match &mut self.overlay {
            Some(Overlay::Page(page) | Overlay::Invitation(page)) => page.draw(canvas),
            Some(Overlay::Picker(picker)) => picker.draw(canvas),
            Some(Overlay::Prompt(prompt)) => prompt.draw(canvas),
            Some(Overlay::Settings(form)) => form.draw(canvas),
            Some(Overlay::Chat(_) | Overlay::Replay(_)) | None => {}
        }
    }

    /// The board, the counters above it, and the sidebar.
    fn draw_game(&mut self, canvas: &mut Canvas, layout: &Layout, scene: Scene) {
        self.board.arrange(layout);
        self.recogniser.observe(&self.board, scene);

        let watched = self.watched.and_then(|racer| Watched::of(racer, scene));
        let shown = watched.as_ref().map_or(scene, |watched| watched.scene(scene));
        let title = watched.as_ref().map(|watched| match self.watched {
            // With no sidebar, nothing else tells this racer's place.
            Some(racer) if layout.sidebar.is_empty() => {
                caption(racer, layout.board.width.saturating_sub(2), scene, self.theme)
            }
            _ => watched.title(scene, self.theme),
        });
        let proof =
            self.why.answer.as_ref().or(self.hint.as_ref()).and_then(|it| it.proof.as_ref());
        let marks = Marks {
            cursor: self.following == Following::Nobody,
            racer: self.watched,
            hint: self.hint.as_ref(),
            lit: proof.map(Into::into).unwrap_or_default(),
            odds: None,
            chord: None,
            points: self.points.iter().map(|(point, _)| point).collect(),
            cover: guidance::cover(scene),
            title: title.or_else(|| self.following_title(scene)).unwrap_or_default(),
        };
        self.board.draw(canvas, shown, &marks);
        status::draw_counters(canvas, layout.counters, shown, scene.mirror.elapsed(scene.now));
        // With a sound connection the echo comes at once.
        let waiting = self.unanswered_chat.iter().filter(|_| self.outage.is_some());
        let waiting: Vec<_> =
            waiting.map(|(_, text)| Item::Notice(format!("sending: {text}"))).collect();
        sidebar::draw(
            canvas,
            layout.sidebar,
            scene,
            &self.feed.iter().chain(&waiting).collect::<Vec<_>>(),
        );
    }

    fn following_title(&self, scene: Scene) -> Option<Line<'static>> {
        // A spectator's default is not worth telling where there is nowhere to scroll to.
        let tells = self.following != Following::Anybody || !self.board.camera.shows_everything();
        let id = self.followed(scene).filter(|_| tells && !scene.is_race())?;
        let note = match scene.mirror.player(id) {
            Some(player) if !player.connected => ", who is away",
            _ if scene.cursor_of(id).is_none() => ", who has not pointed anywhere yet",
            _ => "",
        };
        let title = format!(" following {}{note} ", describe::name(scene.mirror, id));
        Some(Line::styled(title, scene.colour(id, self.theme)))
    }

    /// A host's link is shown whole, whatever has to make way for it.
    fn header(&self, width: u16) -> Vec<Line<'static>> {
        let (theme, options) = (self.theme, &self.options);
        let label = Span::styled(if options.hosting { "  Invite: " } else { "  " }, theme.muted());
        if options.live_link.problem().is_some() {
            let text = Span::styled("no tunnel; press c for why", theme.bad());
            return vec![Line::from(vec![status::badge(theme), label, text])];
        }
        let text = options.link.clone().unwrap_or(options.title.to_owned());
        let text = Span::styled(text, if options.hosting { theme.accent() } else { theme.muted() });
        let line = Line::from(vec![status::badge(theme), label, text.clone()]);
        if options.hosting && line.width() > width.into() {
            text::wrap(&text.into(), width).into_iter().take(3).collect()
        } else {
            vec![line]
        }
    }

    fn ssh_header(&self, width: u16) -> Vec<Line<'static>> {
        let Some(command) = self.options.ssh_command.clone() else { return Vec::new() };
        let command = Span::styled(command, self.theme.accent());
        // Under the link, where there is room for that.
        let label = format!("{}      or: ", " ".repeat(status::badge(self.theme).width()));
        let line = Line::from(vec![Span::styled(label, self.theme.muted()), command.clone()]);
        if line.width() > width.into() { text::wrap(&command.into(), width) } else { vec![line] }
    }

    fn draw_footer(&self, canvas: &mut Canvas, area: Rect, scene: Scene) {
        let line = match &self.overlay {
            Some(Overlay::Chat(field)) => {
                let prompt = if scene.talks_aside() { " Say aside: " } else { " Say: " };
                let mut line = field.line(area.width.saturating_sub(prompt.len() as u16));
                line.spans.insert(0, Span::styled(prompt, self.theme.accent()));
                if field.text().is_empty() {
                    line.push_span(Span::styled("Enter sends, Esc closes", self.theme.muted()));
                }
                line
            }
            _ => canvas.key_hints(&self.key_hints(scene), area.width),
        };
        canvas.bar(area, line);
    }
}
