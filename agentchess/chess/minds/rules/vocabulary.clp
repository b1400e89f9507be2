; The facts that a piece is given, and the functions through which its rules state preferences.
; docs/experimenting/rules.md says what each slot means. This file is always the built-in one.

(deftemplate me
  (slot kind (allowed-values pawn knight bishop rook queen king))
  (slot worth (type INTEGER))
  (slot square (type SYMBOL))
  (slot rank (type INTEGER))
  (slot centre (type INTEGER))
  (slot danger (allowed-values none weaker equal stronger))
  (slot guarded (allowed-values no yes))
  (slot moved (allowed-values no yes))
  (slot radius (type INTEGER)))

(deftemplate see
  (slot side (allowed-values friend enemy))
  (slot square (type SYMBOL))
  (slot kind (allowed-values pawn knight bishop rook queen king))
  (slot worth (type INTEGER))
  (slot strength (allowed-values weaker equal stronger))
  (slot guarded (allowed-values no yes))
  (slot direction (allowed-values ahead ahead-right right behind-right behind behind-left left ahead-left))
  (slot distance (type INTEGER))
  (slot attacks-me (allowed-values no yes)))

(deftemplate move
  (slot id (type SYMBOL))
  (slot direction
    (allowed-values none ahead ahead-right right behind-right behind behind-left left ahead-left))
  (slot distance (type INTEGER))
  (slot rank (type INTEGER))
  (slot centre (type INTEGER))
  (slot danger (allowed-values none weaker equal stronger))
  (slot guarded (allowed-values no yes))
  (slot takes
    (allowed-values none
      a1 b1 c1 d1 e1 f1 g1 h1 a2 b2 c2 d2 e2 f2 g2 h2 a3 b3 c3 d3 e3 f3 g3 h3 a4 b4 c4 d4 e4 f4 g4 h4
      a5 b5 c5 d5 e5 f5 g5 h5 a6 b6 c6 d6 e6 f6 g6 h6 a7 b7 c7 d7 e7 f7 g7 h7 a8 b8 c8 d8 e8 f8 g8 h8))
  (slot becomes (allowed-values none knight bishop rook queen))
  (slot nearer-king (type INTEGER) (default 0))
  (slot castles (allowed-values no yes))
  (slot back (allowed-values no yes))
  (slot luck (type INTEGER)))

(deftemplate threat
  (slot move (type SYMBOL))
  (slot square (type SYMBOL))
  (slot kind (allowed-values pawn knight bishop rook queen king))
  (slot worth (type INTEGER))
  (slot strength (allowed-values weaker equal stronger))
  (slot guarded (allowed-values no yes)))

(deftemplate siege
  (slot move (type SYMBOL))
  (slot check (allowed-values no yes))
  (slot escapes (type INTEGER))
  (slot room (type INTEGER)))

(deftemplate news
  (slot of
    (allowed-values opening middlegame endgame enemy-queen-captured enemy-has-no-officers
                    check our-king enemy-king))
  (slot direction
    (allowed-values none ahead ahead-right right behind-right behind behind-left left ahead-left))
  (slot distance (type INTEGER) (default 0)))

(deffunction attack (?move ?amount ?why) (note-preference attack ?move ?amount ?why))
(deffunction flee (?move ?amount ?why) (note-preference flee ?move ?amount ?why))
(deffunction avoid (?move ?amount ?why) (note-preference avoid ?move (- 0 ?amount) ?why))
(deffunction wander (?move ?amount ?why) (note-preference wander ?move ?amount ?why))
(deffunction stay (?amount ?why) (note-preference stay stay ?amount ?why))
(deffunction role (?name ?move ?amount ?why) (note-preference ?name ?move ?amount ?why))
