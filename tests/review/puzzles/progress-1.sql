PRAGMA application_id = 1097286504;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE puzzle_attempts (
            number INTEGER PRIMARY KEY, puzzle TEXT NOT NULL, source TEXT NOT NULL, ended REAL NOT NULL,
            outcome TEXT NOT NULL, themes TEXT NOT NULL, rating REAL, deviation REAL
        );
INSERT INTO "puzzle_attempts" VALUES(1,'fork','builtin',1700000000.0,'solved','fork short endgame',1.57244296837552360555e+03,2.85796616514920913225e+02);
CREATE TABLE puzzle_mistakes (
            puzzle TEXT PRIMARY KEY, fen TEXT NOT NULL, chess960 INTEGER NOT NULL, moves TEXT NOT NULL,
            played TEXT NOT NULL, best TEXT NOT NULL, themes TEXT NOT NULL, remark TEXT NOT NULL,
            run INTEGER NOT NULL, due REAL NOT NULL
        );
INSERT INTO "puzzle_mistakes" VALUES('08b3186bf6dedfe5','rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR w KQkq - 0 2',0,'f1c4 b8c6 d1h5','g8f6','g7g6','opening','It mates.',0,1700000000.0);
CREATE TABLE versions (subject TEXT PRIMARY KEY, version INTEGER);
INSERT INTO "versions" VALUES('puzzles',3);
CREATE INDEX puzzle_attempts_by_puzzle ON puzzle_attempts (puzzle);
COMMIT;
