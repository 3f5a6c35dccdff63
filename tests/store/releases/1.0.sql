BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0004');
CREATE TABLE dailies (
	game TEXT NOT NULL, 
	day TEXT NOT NULL, 
	deal TEXT NOT NULL, 
	PRIMARY KEY (game, day)
);
INSERT INTO "dailies" VALUES('monte-carlo','2026-12-25','2026122500');
CREATE TABLE games (
	id INTEGER NOT NULL, 
	player_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	deal TEXT NOT NULL, 
	attempt INTEGER NOT NULL, 
	rules_version INTEGER NOT NULL, 
	log TEXT NOT NULL, 
	started_at DOUBLE NOT NULL, 
	played_at DOUBLE NOT NULL, 
	seconds DOUBLE NOT NULL, 
	result TEXT, 
	result_at DOUBLE, 
	result_place INTEGER, 
	result_length INTEGER, 
	result_seconds DOUBLE, 
	result_moves INTEGER, 
	result_cards_left INTEGER, 
	result_clean INTEGER, shown_a_win INTEGER DEFAULT '0' NOT NULL, replay_code TEXT, 
	PRIMARY KEY (id), 
	CONSTRAINT one_game_a_deal UNIQUE (player_id, game, deal, attempt), 
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "games" VALUES(1,1,'monte-carlo','6',0,1,'2C-2H 5C-5S QC-QH AC-AD TC-TS QD-QS 8D-8H stock 9D-9H 7C-7S KD-KS 4H-4S 8C-8S 3D-3S stock JC-JD 3C-3H 6D-6S stock TD-TH 2D-2S 5D-5H stock 4C-4D stock KC-KH stock 6C-6H AH-AS 9C-9S stock 7D-7H stock JH-JS',1.79817454120797586437e+09,1.79817454142667484278e+09,2.18698978424072265625e-01,'won',1.79817454142667484278e+09,1,34,2.18698978424072265625e-01,34,0,1,0,'c0ea4b940ae3f2f7ed20');
INSERT INTO "games" VALUES(2,1,'monte-carlo','1',0,1,'7C-7H 5H-5S KC-KD QC-QD AH-AS stock 9D-9S 3C-3H 4C-4H stock 2D-2S JC-JS TD-TS 4D-4S stock 5C-5D AC-AD 8H-8S 6C-6D 8C-8D stock KH-KS 7D-7S 3D-3S TC-TH stock 9C-9H 2C-2H stock restart',1.79817454145324468611e+09,1.79817454162311148643e+09,1.69866800308227539062e-01,'lost',1.79817454157224631315e+09,2,29,1.19001626968383789062e-01,29,6,0,1,NULL);
INSERT INTO "games" VALUES(3,1,'thirteens','1',0,1,'2D-JD+KD+KC+KH+KS undo redo stock hint',1.79817454169348216056e+09,1.79817454172078871731e+09,2.730655670166015625e-02,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "games" VALUES(4,1,'nestor','100000000000000000000',0,1,'KC-KD 8C-8S resign',1.79817454173119974135e+09,1.79817454174743628506e+09,1.62365436553955078125e-02,'lost',1.79817454174743628506e+09,3,3,1.62365436553955078125e-02,2,48,0,0,NULL);
INSERT INTO "games" VALUES(5,1,'simple-pairs','1',0,1,'JC-JD',1.79817454175932979584e+09,1.79817454175932979584e+09,0.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL);
INSERT INTO "games" VALUES(6,1,'monte-carlo','2026122500',0,1,'6D-6H',1.7981745417819845677e+09,1.7981745417819845677e+09,0.0,NULL,NULL,NULL,NULL,NULL,NULL,NULL,NULL,0,NULL);
CREATE TABLE members (
	code TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	player_id INTEGER, 
	name TEXT NOT NULL, 
	joined_at DOUBLE NOT NULL, 
	coups_won INTEGER NOT NULL, 
	outcome TEXT, 
	gain INTEGER, counted INTEGER DEFAULT '1' NOT NULL, 
	PRIMARY KEY (code, number), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE, 
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE SET NULL
);
INSERT INTO "members" VALUES('65D99S',1,1,'Zoë',1.79817454183677387239e+09,0,NULL,NULL,1);
CREATE TABLE players (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	created_at DOUBLE NOT NULL, 
	latest_place INTEGER NOT NULL, 
	reset_place INTEGER NOT NULL, 
	preferences TEXT NOT NULL
, links_replaced INTEGER DEFAULT '0' NOT NULL);
INSERT INTO "players" VALUES(1,1.79817454120797586437e+09,3,0,'{"kings_at_once": true, "theme": "dark"}',0);
CREATE TABLE stats (
	player_id INTEGER NOT NULL, 
	game TEXT NOT NULL, 
	wins INTEGER NOT NULL, 
	losses INTEGER NOT NULL, 
	current_streak INTEGER NOT NULL, 
	best_streak INTEGER NOT NULL, 
	clean_wins INTEGER NOT NULL, 
	broken_streak INTEGER NOT NULL, 
	fastest_clean DOUBLE, 
	PRIMARY KEY (player_id, game), 
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "stats" VALUES(1,'monte-carlo',1,1,0,1,1,1,2.18698978424072265625e-01);
INSERT INTO "stats" VALUES(1,'',1,2,0,1,1,0,2.18698978424072265625e-01);
INSERT INTO "stats" VALUES(1,'nestor',0,1,0,0,0,0,NULL);
CREATE TABLE table_log (
	code TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	seat INTEGER, 
	action TEXT NOT NULL, 
	PRIMARY KEY (code, number), 
	FOREIGN KEY(code) REFERENCES tables (code) ON DELETE CASCADE
);
INSERT INTO "table_log" VALUES('65D99S',0,NULL,'join 1');
INSERT INTO "table_log" VALUES('65D99S',1,NULL,'bot');
INSERT INTO "table_log" VALUES('65D99S',2,NULL,'bot');
INSERT INTO "table_log" VALUES('65D99S',3,NULL,'bot');
INSERT INTO "table_log" VALUES('65D99S',4,0,'start');
INSERT INTO "table_log" VALUES('65D99S',5,NULL,'shuffle QC 5H 6C 7C 7S 5C 4S 5S KD JC 7D 4C 7H AD QS 3C QH KH 2C 4H AC KS JH 3S 2S 2D JD 4D QD 6D 6H JS 2H AH 3H 6S 5D AS 3D KC');
INSERT INTO "table_log" VALUES('65D99S',6,0,'cut 20');
INSERT INTO "table_log" VALUES('65D99S',7,1,'odds 1');
INSERT INTO "table_log" VALUES('65D99S',8,2,'bet bottom 5');
INSERT INTO "table_log" VALUES('65D99S',9,2,'ready');
INSERT INTO "table_log" VALUES('65D99S',10,3,'offer below 2 2');
INSERT INTO "table_log" VALUES('65D99S',11,3,'ready');
INSERT INTO "table_log" VALUES('65D99S',12,0,'bet top 3');
INSERT INTO "table_log" VALUES('65D99S',13,0,'offer above 1 1');
INSERT INTO "table_log" VALUES('65D99S',14,3,'accept 0');
INSERT INTO "table_log" VALUES('65D99S',15,0,'ready');
INSERT INTO "table_log" VALUES('65D99S',16,2,'accept 3');
INSERT INTO "table_log" VALUES('65D99S',17,NULL,'gate');
INSERT INTO "table_log" VALUES('65D99S',18,0,'next');
INSERT INTO "table_log" VALUES('65D99S',19,NULL,'coup');
INSERT INTO "table_log" VALUES('65D99S',20,NULL,'shuffle 7S 7H JD 2H JC 7C AD KD AC 5D 3D 5C QD 5H 4H 4D 2C KH 7D KC 5S 6C 2D AH 3C QS 4C 3S 6S JS 4S 2S QC KS 3H QH 6D AS 6H');
INSERT INTO "table_log" VALUES('65D99S',21,0,'cut 20');
INSERT INTO "table_log" VALUES('65D99S',22,1,'odds 1');
INSERT INTO "table_log" VALUES('65D99S',23,2,'bet top 12');
INSERT INTO "table_log" VALUES('65D99S',24,2,'offer below 3 2');
INSERT INTO "table_log" VALUES('65D99S',25,2,'ready');
INSERT INTO "table_log" VALUES('65D99S',26,3,'bet bottom 5');
INSERT INTO "table_log" VALUES('65D99S',27,3,'offer above 2 3');
INSERT INTO "table_log" VALUES('65D99S',28,3,'ready');
INSERT INTO "table_log" VALUES('65D99S',29,0,'bet bottom 2');
CREATE TABLE tables (
	code TEXT NOT NULL, 
	options TEXT NOT NULL, 
	rules_version INTEGER NOT NULL, 
	version INTEGER NOT NULL, 
	deadline DOUBLE, 
	rematch TEXT, 
	PRIMARY KEY (code)
);
INSERT INTO "tables" VALUES('65D99S','{"pack": "spanish", "purse": 20, "pace": "steady", "match": "short"}',1,30,NULL,NULL);
CREATE TABLE tokens (
	hash TEXT NOT NULL, 
	player_id INTEGER NOT NULL, 
	created_at DOUBLE NOT NULL, 
	PRIMARY KEY (hash), 
	FOREIGN KEY(player_id) REFERENCES players (id) ON DELETE CASCADE
);
INSERT INTO "tokens" VALUES('7de686134d40aabf88c173eb76d7bb421c9fa3808f5e6fbfde4f0e075f0e939e',1,1.79817454120797586437e+09);
INSERT INTO "tokens" VALUES('d2f799923741466acde5115fb5d6263a53834f9a7c34e7c6220bd8fbd10096b3',1,1.79817454180883574488e+09);
CREATE INDEX tokens_by_player ON tokens (player_id);
CREATE INDEX games_by_place ON games (player_id, result_place);
CREATE UNIQUE INDEX games_by_replay_code ON games (replay_code);
CREATE INDEX games_by_deal ON games (game, deal);
CREATE INDEX members_by_player ON members (player_id);
CREATE INDEX games_by_game_and_place ON games (player_id, game, result_place);
CREATE INDEX games_by_start ON games (player_id, id);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('players',1);
COMMIT;
