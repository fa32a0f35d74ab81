// Generated from src/protocol by: COSWEEP_REGENERATE=1 cargo test --test schema

/** A game was given up while it was playing. */
export type Abandoned = {
  /** Who gave it up. */
  by: PlayerId;
  /** Its number. */
  game: number;
};

/** One's own first attempt at a daily board. */
export type Attempt = {
  /** Its number in that room. */
  game: number;
  /** The mines that were set off, once it is finished. */
  mines_hit: number;
  /** 1 for the fastest. Equals share a place. */
  place: number | null;
  /** Whether it can be gone on with: it is neither finished nor given up. */
  playing: boolean;
  /** Where it is played. */
  room: string;
  /** Null until it is finished, and once the admin has struck it. */
  seconds: number | null;
  /** A line to pass on, which tells nothing of the board. */
  share: string | null;
};

/** What has changed on the racers' boards, for those who may see them. */
export type Boards = {
  /** One for each board that changed. */
  boards: Array<RacerBoard>;
};

/** How well and how fast a bot plays. */
export type BotLevel = "easy" | "normal" | "hard";

/** A line of chat. */
export type Chat = {
  /** Said during a contest by someone who was not playing, and kept from those who were. */
  aside?: boolean;
  /** The player or spectator who said it; 0 for an announcement of the server. */
  by: PlayerId;
  /** The line's number in the room, from 1. */
  line: number;
  /** Their name. */
  name: string;
  /** What they said. */
  text: string;
};

/** One message from a client. */
export type ClientMessage = {
  /** The game that a move or `new_game` is meant for; any other answers `stale_game`. */
  game?: number | null;
  /** Repeated by the one answer that this message then gets. */
  id?: number | null;
} & ({
  type: "join";
} & Join | {
  col: number;
  row: number;
  type: "reveal";
} | {
  col: number;
  row: number;
  type: "chord";
} | {
  col: number;
  on: boolean;
  row: number;
  type: "flag";
} | {
  col: number;
  row: number;
  type: "cursor";
} | {
  col: number;
  cols: number;
  row: number;
  rows: number;
  type: "view";
} | {
  type: "sync";
} | {
  text: string;
  type: "chat";
} | {
  type: "hint";
} | {
  col: number;
  row: number;
  type: "why";
} | {
  /** On a daily board, as in `2026-12-31`: on any other day the answer is `stale_game`. */
  date?: string | null;
  type: "start";
} | {
  settings?: Settings | null;
  type: "new_game";
} | {
  player: PlayerId;
  type: "kick";
} | {
  level: BotLevel;
  type: "add_bot";
} | {
  type: "list_spectators";
} | {
  type: "ping";
} | {
  on: boolean;
  type: "ready";
} | {
  type: "sit_out";
} | {
  type: "take_seat";
} | {
  col: number;
  row: number;
  type: "point";
} | {
  on: boolean;
  type: "pause";
} | {
  on: boolean;
  player: PlayerId;
  type: "bench";
} | {
  on: boolean;
  player: PlayerId;
  type: "mute";
} | {
  player: PlayerId;
  type: "unkick";
} | {
  type: "end_evening";
} | {
  player: PlayerId;
  type: "make_host";
} | {
  password?: string | null;
  type: "set_password";
} | {
  type: "reset_standings";
} | {
  type: "reopen_seats";
} | {
  type: "map";
} | {
  col: number;
  row: number;
  type: "edge";
});

/** How a room's coop games have ended. */
export type CoopRecord = {
  /** Games lost. */
  lost: number;
  /** Boards cleared. */
  won: number;
};

/** The answer to `GET /api/daily`. */
export type Daily = {
  /** The day's three boards. */
  boards: DailyBoards;
  /** In UTC, as in `2026-12-29`. */
  date: string;
  /** The seconds until that day is over; 0 for one that is. */
  ends_in_s: number;
  /** With a profile: the days in a row, up to this one or the one before, with a ranked finish. */
  streak: number | null;
};

/** How people did on one board of one day. */
export type DailyBoard = {
  /** How many first attempts were finished. */
  finishers: number;
  /** The 50 fastest first attempts. */
  ranking: Array<Finisher>;
  /** With a profile: its first attempt, once that has begun. */
  you: Attempt | null;
};

/** A day's boards, by preset. */
export type DailyBoards = {
  /** 9 x 9. */
  beginner: DailyBoard;
  /** 16 x 30. */
  expert: DailyBoard;
  /** 16 x 16. */
  intermediate: DailyBoard;
};

/** What one move changed, or for a spectator several. */
export type Diff = {
  /** Who moved. Null in a merged diff, and where a turn passed by itself. */
  by: PlayerId | null;
  /** The cells that changed, clipped to the client's view. */
  cells: Array<[number, number, string]>;
  /** Mines that have gone off on the whole board; left out while there are none. */
  exploded?: number;
  /** Flags on the whole board. */
  flags: number;
  /** `[player, milliseconds left]` for each who now sits out; others' freezes still hold. */
  frozen?: Array<[PlayerId, number]>;
  /** `[player, row, col]` of the mines that went off. A merged diff may repeat one. */
  hits?: Array<[PlayerId, number, number]>;
  /** The `id` of the move: the client's own only where `by` is the client. */
  id: number | null;
  /** Lives left; null where they are unlimited. */
  lives: number | null;
  /** Versus and flags: cells that now have an owner. */
  owners?: Array<[number, number, number, PlayerId]>;
  /** Open safe cells on the whole board. */
  revealed: number;
  /** The mover's total. */
  score: number | null;
  /** In a merged diff: `[player, score]` for every seat. */
  scores?: Array<[PlayerId, number]>;
  /** The `seq` after the move. */
  seq: number;
  /** How far the game has come. */
  status: Status;
  /** Flags mode: whose turn it is. */
  turn?: PlayerId | null;
  /** Flags mode: the time until the turn passes by itself. */
  turn_ms?: number | null;
};

/** The answer to `edge`: a hidden cell beside open ground, where there is something to work out. */
export type Edge = {
  /** The cell's column. */
  col: number;
  /** The `id` of the request. */
  id: number | null;
  /** The cell's row. */
  row: number;
};

/** Why a message was refused. */
export type ErrorCode = "bad_message" | "bad_settings" | "bad_name" | "no_such_room" | "wrong_password" | "room_full" | "server_full" | "out_of_bounds" | "game_over" | "stale_game" | "not_started" | "not_your_turn" | "frozen" | "no_guess_failed" | "board_full" | "storage_failed" | "not_allowed" | "rate_limited" | "replaced" | "kicked" | "room_exists" | "paused" | "other_room";

/** The move that lost a game, judged by what the players could see before it. */
export type FatalMove = {
  /** Who made it. */
  by: PlayerId;
  /** The mine's column. */
  col: number;
  /** False where the chances are estimates. */
  exact: boolean;
  /** Whether a guess could not be avoided, since no cell was provably safe. */
  forced: boolean;
  /** The least chance that any cell had; 0 where one was provably safe. */
  least_risk: number;
  /** The chance that the move would set off a mine; for a chord, in any of its cells. */
  risk: number;
  /** The mine's row. */
  row: number;
};

/** A line of a day's ranking. */
export type Finisher = {
  /** The mines that they set off. */
  mines_hit: number;
  /** The name that they played under. */
  name: string;
  /** Their time, freezes included. */
  seconds: number;
  /** Whether this is the asker's own profile. */
  you?: boolean;
};

/** The answer to `GET /api/rooms/ROOM/games`. */
export type GameList = {
  /** Ended games that still have a replay, newest first. */
  games: Array<Summary>;
  /** The `before` that gives the next page; null on the last. */
  next: number | null;
};

/** A game's settings as everyone may know them: never the seed or the layout. */
export type GameSettings = {
  /** The board's width. */
  cols: number;
  /** Seconds from `start` until play begins. */
  countdown_s: number;
  /** Whether the host chose a seed or a layout, and so may know the mines. */
  custom: boolean;
  /** Whether it is a daily board, which is a race for one. This cannot be sent back. */
  daily?: boolean;
  /** Seconds that a player sits out after a mine. */
  freeze_s: number;
  /** Coop: whether the game waits for `start`. */
  hold: boolean;
  /** The lives that the game begins with. */
  lives: Lives;
  /** The number of mines. */
  mines: number;
  /** How the players relate to each other. */
  mode: Mode;
  /** Whether deduction alone clears the board. */
  no_guess: boolean;
  /** Race: the seconds that the rest have after the first finish. */
  overtime_s: number;
  /** Race: whether each racer has other mines, so that everyone sees every board. */
  own_boards: boolean;
  /** Coop: whether each player has `lives` of their own. */
  own_lives: boolean;
  /** The board's height. */
  rows: number;
  /** Race: whether spectators see the racers' boards. */
  show_boards: boolean;
};

/** A cell to reveal, or a mine that went off, with what the open cells alone say of it. */
export type Hint = {
  /** The reason, in one short line. */
  because: string;
  /** The cell's column. */
  col: number;
  /** False where `risk` is an estimate. */
  exact: boolean;
  /** The `id` of the request. */
  id: number | null;
  /** Why the cell is safe, or a mine. Null for a guess, for a first reveal, and where it takes hundreds of numbers. */
  proof: Proof | null;
  /** 0 for a cell proved safe, else the least chance of a mine. In `why`, that of the move. */
  risk: number;
  /** The cell's row; on a huge board it may lie outside the view. */
  row: number;
};

/** Who enters a room, and how. */
export type Join = {
  /** Asks for `ahead`: what provably safe cells will show, so that a click can be drawn at once. */
  ahead?: boolean | null;
  /** Makes the room with these settings, where it does not exist. */
  create?: Settings | null;
  /** With `create`: answer `room_exists` where the room exists, and do not enter it. */
  exclusive?: boolean | null;
  /** 1 to 32 characters. A name that is in use gets a number added. */
  name: string;
  /** The token for a new seat, 32 to 128 characters. Where a seat has it, it acts as `token`. */
  new_token?: string | null;
  /** Up to 16 tokens of this person's other seats. A removal from one of them holds for a new seat. */
  other_tokens?: Array<string>;
  /** The room's password; with `create`, the one that a new room gets. */
  password?: string | null;
  /** A secret of 32 to 128 characters, under which this server keeps the person's results. */
  profile?: string | null;
  /** With `token` or `watch_token`: answer `other_room` where this room never gave it out. */
  returning?: boolean | null;
  /** A player by default. */
  role?: Role | null;
  /** Takes a seat back, and stands in for the password. */
  token?: string | null;
  /** Keeps a new room out of the list of rooms. */
  unlisted?: boolean | null;
  /** Gives a spectator the same id again, and stands in for the password. */
  watch_token?: string | null;
};

/** Every position that the lesson can reach, with what each move there comes to. */
export type Lesson = {
  /** Its boards, in order. */
  boards: Array<GameSettings>;
  /** It begins at the first. */
  positions: Array<LessonPosition>;
};

/** A kind of move. */
export type LessonAction = "reveal" | "flag" | "chord";

/** Why a move is taken back. */
export type LessonMistake = {
  /** The reason, in a line or two. */
  because: string;
  /** Whether it set off a mine. */
  explodes: boolean;
  /** What the numbers say of the cell, where they speak against the move. */
  proof: Proof | null;
};

/** A move, and what comes of it. */
export type LessonMove = {
  /** What is done. */
  action: LessonAction;
  /** The cell's column. */
  col: number;
  /** Why it is taken back, if it is. */
  mistake?: LessonMistake | null;
  /** The cell's row. */
  row: number;
  /** The position that it leads to; after a mistake, the same one. */
  to: number;
};

/** One position of the lesson. */
export type LessonPosition = {
  /** The kind of move that is asked for; null once the board is clear. */
  asks: LessonAction | null;
  /** Which of the boards this is, from 0. */
  board: number;
  /** Its rows, in the protocol's characters. */
  cells: Array<string>;
  /** `[row, col]` of the numbers to look at. */
  lit: Array<[number, number]>;
  /** `[row, col]` of the cell to begin at, where there is no number yet. */
  marked: [number, number] | null;
  /** The moves that the rules allow here. */
  moves: Array<LessonMove>;
  /** Once the board is clear: the first position of the next, if there is one. */
  next: number | null;
  /** What is said of any other press. */
  otherwise: string;
  /** What it teaches. */
  say: string;
};

/** How many mines a coop team may set off. */
export type Lives = number | "unlimited";

/** The answer to `map`: where ground is open, up to two seconds ago. */
export type Map = {
  /** The `id` of the request. */
  id: number | null;
  /** Each square is this many cells high and wide. */
  side: number;
  /** `[row, col, open]`: a square's first cell, and how many of its cells are open. Up to 1,024 squares, fullest first, with at least nine tenths of the open cells. A sparse board has none. */
  squares: Array<[number, number, number]>;
};

/** How the players relate to each other. */
export type Mode = "coop" | "versus" | "flags" | "race";

/** The answer to `GET /api/race`. */
export type NextRace = {
  /** The public race that is about to begin. The first `join` makes its room. */
  room: string;
};

/** Something was done to the person who gets this. */
export type Notice = {
  /** They have been told before. A mute and the bench are told again after each `welcome`. */
  again?: boolean;
  /** The name of who did it. Null for the server's admin, and for the rules. */
  by: string | null;
  /** What and by whom, for people. */
  message: string;
  /** What, for programs. */
  what: NoticeKind;
};

/** What a notice tells of. */
export type NoticeKind = "muted" | "unmuted" | "benched" | "unbenched" | "missed_turns" | "left_out" | "made_host" | "let_back_in" | "renamed" | "unranked";

/** One person's part in one game. */
export type PastGame = {
  /** Whether a new game took its place before it ended. */
  abandoned: boolean;
  /** Whether it set a best time. */
  best: boolean;
  /** This person's reveals, chords and flags, those that changed nothing too. */
  clicks: number;
  /** The board's width. */
  cols: number;
  /** The date whose daily board it was. */
  daily: string | null;
  /** When it ended, as in `2026-12-29T15:04:05Z`. */
  ended: string;
  /** The game's number in the room. */
  game: number;
  /** The mode. */
  kind: string;
  /** The number of mines. */
  mines: number;
  /** The mines that this person set off. */
  mines_hit: number;
  /** Whether it needed no guess. */
  no_guess: boolean;
  /** How many took part. */
  players: number;
  /** Where the board is one that has records. */
  preset: Preset | null;
  /** Whether it counted for `records`, or for a day's ranking. */
  ranked: boolean;
  /** The room's name. */
  room: string;
  /** The board's height. */
  rows: number;
  /** The time on the clock, or a racer's own. */
  seconds: number;
  /** The fewest reveals that clear the board. */
  three_bv: number | null;
  /** Whether the board was cleared in coop, or this person came first in a contest. */
  won: boolean;
};

/** One seat. */
export type Player = {
  /** Whether the contest started without this player, who waits for the next game. */
  benched: boolean;
  /** Whether the server plays this seat. */
  bot: boolean;
  /** Whether someone is in the seat now. */
  connected: boolean;
  /** Whether this player may start games, change settings and kick. */
  host: boolean;
  /** Stays with the seat. */
  id: PlayerId;
  /** With `own_lives`: the lives that this player has left. */
  lives?: number | null;
  /** Whether the host or the server's admin has stopped this player's chat. */
  muted: boolean;
  /** Unique among the room's players. */
  name: string;
  /** Whether this player made the room, and so is the host whenever connected. */
  owner: boolean;
  /** Whether this player has said that they are ready. A game's start and end clear it. */
  ready: boolean;
  /** Points in this game. The bonus at the end of versus is in `summary` alone. */
  score: number;
  /** Why this player is sitting out. */
  sit_out?: SitOut | null;
  /** Whether this player keeps the seat and does not play. They are `benched` too. */
  sitting_out: boolean;
};

/** Names a player or a spectator within one room. */
export type PlayerId = number;

/** One player's part in a game. */
export type PlayerResult = {
  /** All reveals, chords and flags, those that changed nothing too. Absent from older replay files. */
  clicks: number | null;
  /** Hints that the player took. */
  hints: number;
  /** The seat. */
  id: PlayerId;
  /** Mines that the player set off. */
  mines_hit: number;
  /** Moves that changed something. */
  moves: number;
  /** The player's name. */
  name: string;
  /** In a contest: 1 for the best. Equals share a place. */
  place?: number | null;
  /** Versus: the largest plus sign made of the player's own cells. */
  plus?: Plus | null;
  /** In a race: the share of the 3BV that was solved. */
  progress?: number | null;
  /** The total, in versus with the bonus for `plus`. In a race, the rivals beaten. */
  score: number;
  /** In a race: the time, for one who finished. */
  seconds?: number | null;
};

/** A plus sign: a centre with four straight arms of `order - 1` cells each. */
export type Plus = {
  /** The centre's column. */
  col: number;
  /** 0 where there is no plus at all; the centre then means nothing. */
  order: number;
  /** The centre's row. */
  row: number;
};

/** A player marks a cell for everyone to see. */
export type Point = {
  /** Who points. */
  by: PlayerId;
  /** The cell's column. */
  col: number;
  /** The cell's row. */
  row: number;
};

/** A cell's place. Positions sort in reading order. */
export type Pos = {
  /** Counted from 0, at the left. */
  col: number;
  /** Counted from 0, at the top. */
  row: number;
};

/** A named size and density. */
export type Preset = "beginner" | "intermediate" | "expert" | "party" | "world";

/** The answer to `GET /api/me`. */
export type Profile = {
  /** Newest first. */
  games: Array<PastGame>;
  /** The name of the latest `join`. */
  name: string;
  /** The `before` that gives older games; null where there are none. */
  next: number | null;
  /** For beginner, intermediate and expert, each without and with no-guess. */
  records: Array<Record>;
};

/** The totals after moves outside the client's view. */
export type Progress = {
  /** Mines that have gone off on the whole board. */
  exploded: number;
  /** Flags on the whole board. */
  flags: number;
  /** Lives left; null where they are unlimited. */
  lives: number | null;
  /** Open safe cells on the whole board. */
  revealed: number;
  /** `[player, score]` for every seat. */
  scores: Array<[PlayerId, number]>;
  /** The `seq` after those moves. */
  seq: number;
  /** How far the game has come. */
  status: Status;
};

/** Open numbers that decide a cell with no help from the others. */
export type Proof = {
  /** `[row, col]` of each hidden cell beside those numbers that they force to be a mine, in reading order. */
  mines: Array<[number, number]>;
  /** Whether it takes the total of mines as well. */
  needs_total: boolean;
  /** `[row, col]` of each number, in reading order. */
  numbers: Array<[number, number]>;
};

/** How the race stands. */
export type Race = {
  /** After the first finish: the time that the rest have left. */
  overtime_ms: number | null;
  /** In order of seating. */
  racers: Array<Racer>;
};

/** All that others may know of one racer. */
export type Racer = {
  /** How long a mine keeps them from moving. */
  frozen_ms?: number | null;
  /** The seat. */
  id: PlayerId;
  /** Mines set off. */
  mines_hit: number;
  /** Whether the last life is gone. */
  out: boolean;
  /** 1 for the leader. Equals share a place. */
  place: number;
  /** 0 to 1: the share of the safe cells hidden at the start that are open, in hundredths. After the end, the share of the 3BV that is solved. */
  progress: number;
  /** The time, once finished. */
  seconds?: number | null;
};

/** Cells of one racer's board, whatever the view. */
export type RacerBoard = {
  /** To be painted over what is known of the board, which begins all hidden. */
  cells: Array<[number, number, string]>;
  /** The racer. */
  id: PlayerId;
};

/** The ranked games on one kind of board. Times and rates are of the wins. */
export type Record = {
  /** The mean time. */
  average_s: number | null;
  /** The shortest time. */
  best_s: number | null;
  /** The longest run of wins. */
  best_streak: number;
  /** The highest of any one game. */
  best_three_bv_per_s: number | null;
  /** All their 3BV over all their clicks. */
  efficiency: number | null;
  /** Whether it needed no guess. */
  no_guess: boolean;
  /** Games won, lost or abandoned. */
  played: number;
  /** The board. */
  preset: Preset;
  /** The route of the best game's replay, below the server's prefix. */
  replay: string | null;
  /** Wins since the last game that was none. */
  streak: number;
  /** All their 3BV over all their time. */
  three_bv_per_s: number | null;
  /** Games won. */
  won: number;
};

/** A rectangle of cells. */
export type Rect = {
  /** The leftmost column. */
  col: number;
  /** The width. */
  cols: number;
  /** The top row. */
  row: number;
  /** The height. */
  rows: number;
};

/** A message was refused, and changed nothing. */
export type Refusal = {
  /** The cause, for programs. */
  code: ErrorCode;
  /** The `id` of the refused message. */
  id: number | null;
  /** The cause and what to do about it, for people. */
  message: string;
};

/** The host has removed a player or a spectator. */
export type Removed = {
  /** The host. */
  by: PlayerId;
  /** Who was removed. */
  id: PlayerId;
  /** Their name. */
  name: string;
};

/** An ended game. Each step carries the cells that it changed, so a viewer needs no rules. */
export type Replay = {
  /** Whether the server drew the mines, and so spared the first reveal. Absent from older files. */
  dealt: boolean | null;
  /** The version of this file format. */
  format: number;
  /** The game's number in that room. */
  game: number;
  /** `[row, col]` of every mine; null where there are more than 65,536. With `own_boards`, the first racer's. */
  mines: Array<[number, number]> | null;
  /** Everyone who had a seat during the game. */
  players: Array<ReplayPlayer>;
  /** The room that it was played in. */
  room: string;
  /** The game's settings. */
  settings: GameSettings;
  /** What happened, in order, to a board that begins all hidden. */
  steps: Array<Step>;
  /** How it ended. */
  summary: Summary;
};

/** Someone who had a seat. */
export type ReplayPlayer = {
  /** The seat. */
  id: PlayerId;
  /** With `own_boards`: `[row, col]` of every mine on this racer's board. */
  mines?: Array<[number, number]> | null;
  /** The player's name. */
  name: string;
};

/** How well an ended game was played. */
export type Review = {
  /** After a loss: the time that the whole board would have taken at the same pace. */
  estimated_s: number | null;
  /** Each reveal and chord that changed a board, in order. */
  moves: Array<ReviewedMove>;
  /** `[row, col]` of the safe cell that the game began from, to deal the board again with. */
  opening: [number, number] | null;
  /** Everyone who took part, oldest seat first. */
  players: Array<ReviewedPlayer>;
  /** How much of that was solved; in a race, by whoever got furthest. */
  solved_three_bv: number;
  /** The fewest reveals that clear the board. */
  three_bv: number;
};

/** What a chord did. Each list has `[row, col]`, in reading order. */
export type ReviewedChord = {
  /** The hidden neighbours that it opened, without their floods. */
  cells: Array<[number, number]>;
  /** The flags that it trusted. */
  flags: Array<[number, number]>;
  /** Those of them that were not on a mine. It hit as many mines as there are of these. */
  wrong_flags: Array<[number, number]>;
};

/** A reveal or a chord, judged on what was open before it. */
export type ReviewedMove = {
  /** Who made it. */
  by: PlayerId;
  /** Present where the move was a chord on the number at `row` and `col`. */
  chord?: ReviewedChord | null;
  /** The column that was clicked. */
  col: number;
  /** False where the chances are estimates, so that a proof may have been missed. */
  exact: boolean;
  /** Whether it did set off a mine. */
  hit: boolean;
  /** The least chance of a mine that any hidden cell had. */
  least_risk: number;
  /** The chance that it would set off a mine, to four places as in the odds. For a chord that is the chance that any of its cells is one, which may be more than each has by itself. */
  risk: number;
  /** `[row, col]` of the opened cell whose chance of a mine is `risk`. Absent for a proved move, and for a chord whose risk was spread over several cells. */
  riskiest?: [number, number] | null;
  /** The row that was clicked. */
  row: number;
  /** Unless it was proved: `[row, col]` of the nearest cell that had the least risk. */
  safest?: [number, number] | null;
  /** Its index in the replay's `steps`, which is also how many steps came before it. */
  step: number;
  /** What those two come to. */
  verdict: Verdict;
};

/** One player's pace. */
export type ReviewedPlayer = {
  /** Reveals, chords and flags, those that changed nothing too, unless the replay is too old to know. */
  clicks: number;
  /** Solved 3BV for each click, which chords can take past 1. Null with no click. */
  efficiency: number | null;
  /** For a racer who did not finish: the time that the board would have taken at the same pace. */
  estimated_s: number | null;
  /** The seat. */
  id: PlayerId;
  /** The player's name. */
  name: string;
  /** Time lost in long pauses: the sum of the waits of over 3 s for the player's next click. */
  pauses_s: number;
  /** The 3BV that the player's moves solved; in a race, with the opening that all were given. */
  solved_three_bv: number;
};

/** Whether someone plays or watches. */
export type Role = "player" | "spectator";

/** One listed room. */
export type RoomInfo = {
  /** The board's width. */
  cols: number;
  /** Whether it has a password. */
  locked: boolean;
  /** Its game's mode. */
  mode: Mode;
  /** The room's name. */
  name: string;
  /** Whether its board needs no guess. */
  no_guess: boolean;
  /** Whether the server's configuration declares it. */
  permanent?: boolean;
  /** Players connected. */
  players: number;
  /** The board's height. */
  rows: number;
  /** Spectators connected. */
  spectators: number;
  /** How far its game has come. */
  status: Status;
};

/** The answer to `GET /api/rooms`. */
export type RoomList = {
  /** Whether the server lets no visitor make a room. */
  no_new_rooms?: boolean;
  /** Whether the server has no public race, so that `GET /api/race` answers 404. */
  no_public_race?: boolean;
  /** The listed rooms: the permanent ones, and then the busiest first. */
  rooms: Array<RoomInfo>;
};

/** One message from the server. */
export type ServerMessage = {
  type: "welcome";
} & Welcome | {
  type: "state";
} & State | {
  type: "diff";
} & Diff | {
  /** Those that are new, inside the client's view. */
  cells: Array<[number, number, string]>;
  type: "ahead";
} | {
  /** The `id` of the message that this answers. */
  id: number | null;
  type: "ack";
} | {
  type: "error";
} & Refusal | {
  type: "player";
} & Player | {
  /** Whose seat it was. */
  id: PlayerId;
  type: "left";
} | {
  /** How many are watching. */
  count: number;
  type: "spectators";
} | {
  /** `[player, row, col]` for each that moved. */
  at: Array<[PlayerId, number, number]>;
  type: "cursors";
} | {
  type: "progress";
} & Progress | {
  type: "chat";
} & Chat | {
  type: "hint";
} & Hint | {
  type: "why";
} & Hint | {
  /** Who took it. */
  by: PlayerId;
  type: "hinted";
} | {
  type: "summary";
} & Summary | {
  type: "spectator_list";
} & SpectatorList | {
  type: "removed";
} & Removed | {
  type: "abandoned";
} & Abandoned | {
  type: "turn";
} & Turn | {
  type: "race";
} & Race | {
  type: "boards";
} & Boards | {
  type: "standings";
} & Standings | {
  type: "point";
} & Point | {
  /** Whose lines. */
  by: PlayerId;
  type: "chat_removed";
} | {
  type: "notice";
} & Notice | {
  type: "map";
} & Map | {
  type: "edge";
} & Edge;

/** The settings that a host asks for. Whatever is left out has a default. */
export type Settings = {
  /** The board's width, in place of the preset's. */
  cols?: number | null;
  /** Seconds from the host's start until play begins, 0 to 10; by default 0, or in a race 3. */
  countdown_s?: number | null;
  /** Alone, for a new room: the day's board of beginner, intermediate or expert. */
  daily?: Preset | null;
  /** Seconds that a player sits out after a mine, 0 to 60. */
  freeze_s?: number | null;
  /** Coop: nobody moves until the host starts the game. */
  hold?: boolean | null;
  /** Exactly these mines, as `[row, col]`. */
  layout?: Array<[number, number]> | null;
  /** Mines that a coop team, or a racer, may set off: 1 to 99, or "unlimited". */
  lives?: Lives | null;
  /** The number of mines; by default the preset's density, rounded down. */
  mines?: number | null;
  /** How the players relate to each other; by default coop. */
  mode?: Mode | null;
  /** Deal only a board that deduction alone can clear; by default only in a race. */
  no_guess?: boolean | null;
  /** With a layout: the `[row, col]` of a safe cell that opens for nobody as the game begins. */
  opening?: [number, number] | null;
  /** Race: seconds that the rest have after the first finish, 0 to 600; by default 60. */
  overtime_s?: number | null;
  /** Race: deal each racer other mines, alike in difficulty, and let everyone see every board. */
  own_boards?: boolean | null;
  /** Coop: each player has lives of their own. */
  own_lives?: boolean | null;
  /** A named size and density; by default intermediate, or in flags 16 x 16 with 51 mines. */
  preset?: Preset | null;
  /** The board's height, in place of the preset's. */
  rows?: number | null;
  /** An integer of up to 64 bits that names a series of boards, one for each rematch. */
  seed?: number | null;
  /** Race: let spectators see the racers' boards. */
  show_boards?: boolean | null;
};

/** Why a player keeps the seat and does not play. */
export type SitOut = "chosen" | "missed_turns" | "benched";

/** Someone who is watching. */
export type Spectator = {
  /** For `kick`. */
  id: PlayerId;
  /** Whether the host has stopped their chat. */
  muted: boolean;
  /** The spectator's name. */
  name: string;
};

/** The answer to `list_spectators`. */
export type SpectatorList = {
  /** The `id` of the request. */
  id: number | null;
  /** The players and spectators who are being kept out, for `unkick`. */
  removed: Array<Spectator>;
  /** The newest 200 at most, newest first. */
  spectators: Array<Spectator>;
};

/** One person's contests. */
export type Standing = {
  /** Their oldest seat. */
  id: PlayerId;
  /** The player's name. */
  name: string;
  /** Their other seats, as from a second tab. */
  other_seats?: Array<PlayerId>;
  /** One for each rival beaten. */
  points: number;
  /** Contests played to their end. */
  rounds: number;
  /** First places, shared ones too. */
  wins: number;
};

/** The standings, after a game's end, a reset or the end of the evening. */
export type Standings = {
  /** The room's coop games. */
  coop: CoopRecord;
  /** Whether the host has ended the evening. It holds until play begins, the host's `new_game` or a reset. */
  podium: boolean;
  /** One row for each person, best first. */
  standings: Array<Standing>;
};

/** The room as one client sees it. */
export type State = {
  /** One string for each row of the view. */
  board: Array<string>;
  /** In a race, for those who may see them: every racer's board. */
  boards?: Array<RacerBoard>;
  /** The latest lines of chat, oldest first. */
  chat: Array<Chat>;
  /** The room's coop games. */
  coop: CoopRecord;
  /** After `start`: the time until play begins, with another `state`. */
  countdown_ms: number | null;
  /** `[player, row, col]`: where each connected player last pointed or moved. */
  cursors: Array<[PlayerId, number, number]>;
  /** Time on the game's clock. */
  elapsed_ms: number;
  /** Mines that have gone off on the whole board. */
  exploded: number;
  /** Flags on the whole board. */
  flags: number;
  /** `[player, milliseconds left]` for each who is sitting out. */
  frozen: Array<[PlayerId, number]>;
  /** The game's number, from 1. */
  game: number;
  /** Whether the board is larger than a view, and `map` and `edge` are answered. */
  has_map?: boolean;
  /** `[player, row, col]` of the latest mines that went off, oldest first. */
  hits: Array<[PlayerId, number, number]>;
  /** Where the latest move was made: on a huge board, a good place to start. */
  last_move: Pos | null;
  /** Lives left; null where they are unlimited. */
  lives: number | null;
  /** Whether the room has a password. */
  locked: boolean;
  /** Whether the game waits for the host's `start`. */
  needs_start: boolean;
  /** In a race, after the first finish: the time that the rest have left. */
  overtime_ms?: number | null;
  /** Versus and flags: who owns which cells of the view. */
  owners: Array<[number, number, number, PlayerId]>;
  /** Whether every clock stands still. Clients hide the board meanwhile. */
  paused: boolean;
  /** Whether the server's configuration declares the room. Nobody is its host, and a contest starts once most players are ready. */
  permanent?: boolean;
  /** The seats, oldest first. */
  players: Array<Player>;
  /** Whether the host has ended the evening. */
  podium: boolean;
  /** The number of the latest earlier game that was played to its end, and so has a replay. */
  previous_game: number | null;
  /** Whether the room is a public race. It has no host and no next game: `GET /api/race` names the room of the next race. */
  public_race?: boolean;
  /** In a race that has begun: how each racer stands. */
  racers?: Array<Racer>;
  /** Whether the game counts for its player's record, or would if it began now. */
  ranked?: boolean;
  /** Open safe cells on the whole board. */
  revealed: number;
  /** Rises by one with every change to the game, and never goes back. */
  seq: number;
  /** The game's settings. */
  settings: GameSettings;
  /** How many are watching. */
  spectators: number;
  /** One row for each person, best first. */
  standings: Array<Standing>;
  /** In a room with no host: the time until the contest starts, ready or not. */
  starts_in_ms?: number | null;
  /** How far the game has come. */
  status: Status;
  /** Flags mode: whose turn it is. */
  turn: PlayerId | null;
  /** Flags mode: the time until the turn passes by itself. */
  turn_ms: number | null;
  /** The window that `board` shows. */
  view: Rect;
};

/** How far a game has come. */
export type Status = "waiting" | "playing" | "won" | "lost";

/** One change to the game. In a race it is to the copy of its `by`, or without one to every copy. */
export type Step = {
  /** Time on the game's clock. */
  at_ms: number;
  /** The `start` of a race with `own_boards`: each racer's opening, in place of `cells`. */
  boards?: Array<RacerBoard>;
  /** Who moved; null for `start` and `pass`. */
  by: PlayerId | null;
  /** The cells that changed. On a board past 256 a side: those around the move. */
  cells: Array<[number, number, string]>;
  /** The move's column; null for `start` and `pass`. */
  col: number | null;
  /** Flags on the whole board. */
  flags: number;
  /** What was done. */
  kind: StepKind;
  /** Lives left; null where they are unlimited. */
  lives: number | null;
  /** Versus and flags: cells that now have an owner. */
  owners?: Array<[number, number, number, PlayerId]>;
  /** In a race: the share of the 3BV that is solved on this copy. */
  progress?: number | null;
  /** Open safe cells on the whole board. */
  revealed: number;
  /** The move's row; null for `start` and `pass`. */
  row: number | null;
  /** The mover's total. */
  score: number | null;
  /** How far the game had come after it. */
  status: Status;
  /** Flags mode: whose turn came next. */
  turn?: PlayerId | null;
};

/** What a step did. A new kind needs a new format. */
export type StepKind = "start" | "reveal" | "chord" | "flag" | "unflag" | "pass";

/** What could be known at one step of a replay. */
export type StepOdds = {
  /** Whether the mines were still to be drawn, around the first reveal. Every cell is then safe, and none has a `proof`. */
  before_deal: boolean;
  /** False where the chances are estimates. */
  exact: boolean;
  /** Where a cell was asked about, and is provably safe or a mine: why. */
  proof: Proof | null;
  /** Each cell's chance of a mine by rows, to four places; 0 and 1 only where proved. Null where the cell is open, or a mine that all can see. */
  risk: Array<Array<number | null>>;
};

/** How a game ended. */
export type Summary = {
  /** After a loss: the move that lost, and whether it could have been avoided. */
  fatal: FatalMove | null;
  /** The game's number. */
  game: number;
  /** `[player, row, col]` of the latest mines that went off, oldest first. */
  hits: Array<[PlayerId, number, number]>;
  /** The largest plus sign of safe cells. May be null past 2^24 cells. */
  largest_plus: Plus | null;
  /** What each player did, oldest seat first. */
  players: Array<PlayerResult>;
  /** Whether it counted for its player's record. */
  ranked?: boolean;
  /** Time on the clock. */
  seconds: number;
  /** Its settings. Absent from the first replay files. */
  settings: GameSettings | null;
  /** Won or lost. */
  status: Status;
  /** The fewest reveals that clear the board. May be null past 2^24 cells. */
  three_bv: number | null;
  /** In a contest: who has the first place. */
  winners: Array<PlayerId>;
};

/** The turn's clock, after someone has come or gone. */
export type Turn = {
  /** Whose turn it is. */
  turn: PlayerId;
  /** The time until it passes by itself; null while the clock stands still. */
  turn_ms: number | null;
};

/** What a move was, whatever came of it. */
export type Verdict = "proved" | "forced" | "needless" | "blunder";

/** The client is in the room. */
export type Welcome = {
  /** The protocol's version. */
  protocol: number;
  /** The room's name, in lower case. */
  room: string;
  /** Takes this seat back in a later `join`. Null for a spectator. */
  token: string | null;
  /** Makes a spectator known in a later `join`. Null for a player. */
  watch_token: string | null;
  /** The client's own id. */
  you: PlayerId;
};
