BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0002');
CREATE TABLE boards (
	crew_id TEXT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	message_id BIGINT NOT NULL, 
	revision INTEGER NOT NULL, 
	CONSTRAINT pk_boards PRIMARY KEY (crew_id), 
	CONSTRAINT fk_boards_crew_id FOREIGN KEY(crew_id) REFERENCES crews (id) ON DELETE CASCADE
);
INSERT INTO "boards" VALUES('6baa9455e3e70682',1456074443980800031,1456074443980800047,8);
CREATE TABLE crews (
	id TEXT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	name_key TEXT NOT NULL, 
	channel_id BIGINT NOT NULL, 
	role_id BIGINT, 
	retired BOOLEAN NOT NULL, 
	debt INTEGER NOT NULL, 
	outlaw INTEGER NOT NULL, 
	revision INTEGER NOT NULL, 
	undo_at INTEGER, 
	redo_at INTEGER, 
	debt_checked_at DOUBLE, 
	outlaw_checked_at DOUBLE, 
	played_by TEXT NOT NULL, 
	document TEXT NOT NULL, 
	CONSTRAINT pk_crews PRIMARY KEY (id), 
	CONSTRAINT ck_crews_debt CHECK (debt BETWEEN 0 AND 20), 
	CONSTRAINT ck_crews_outlaw CHECK (outlaw BETWEEN 0 AND 20), 
	CONSTRAINT uq_crews_guild_id_name_key UNIQUE (guild_id, name_key)
);
INSERT INTO "crews" VALUES('6baa9455e3e70682',1456074443980800028,'Tin Widow','tinwidow',1456074443980800031,NULL,0,14,9,8,6,8,1800000000.0,NULL,'{"4f65d4d9259f4329": "8133287637ebdcd9"}','{"format":1,"crew":{"name":"Tin Widow","debt":14,"outlaw":9,"creditor":"Halcyon Mutual","purse":0,"conditions":[],"characters":[{"id":"4f65d4d9259f4329","name":"Vasquez","stress":9,"min_stress":2,"credits":0,"vouchers":0,"away":false}],"contractors":[],"jobs":[{"id":"af19922ad9b8a714","title":"Audit","worth":1,"for_creditor":true}],"fines":[],"rewards":[],"matters":[],"leave":null,"house_rules":{"leave_cost":2,"leave_checks_twice":false,"stress_floors":[3,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true},"table_edits":[{"table":"debt","roll":5,"name":"Audit","text":"We counted.","effect":"behest"}]}}');
INSERT INTO "crews" VALUES('38c1962e9148624f',1456074443980800028,'Copy','copy',1456074443980800031,NULL,1,14,9,8,NULL,NULL,NULL,NULL,'{}','{"format":1,"crew":{"name":"Copy","debt":14,"outlaw":9,"creditor":"Halcyon Mutual","purse":0,"conditions":[],"characters":[{"id":"4f65d4d9259f4329","name":"Vasquez","stress":9,"min_stress":2,"credits":0,"vouchers":0,"away":false}],"contractors":[],"jobs":[{"id":"af19922ad9b8a714","title":"Audit","worth":1,"for_creditor":true}],"fines":[],"rewards":[],"matters":[],"leave":null,"house_rules":{"leave_cost":2,"leave_checks_twice":false,"stress_floors":[3,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true},"table_edits":[{"table":"debt","roll":5,"name":"Audit","text":"We counted.","effect":"behest"}]}}');
CREATE TABLE ledger (
	crew_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	interaction_id BIGINT, 
	person_id TEXT, 
	document TEXT NOT NULL, 
	origin INTEGER, 
	below INTEGER, 
	"before" TEXT, 
	CONSTRAINT pk_ledger PRIMARY KEY (crew_id, number), 
	CONSTRAINT fk_ledger_crew_id FOREIGN KEY(crew_id) REFERENCES crews (id) ON DELETE CASCADE, 
	CONSTRAINT uq_ledger_interaction_id UNIQUE (interaction_id)
);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',1,1456074443980800037,'d4713d60c8a70639','{"format":1,"log":[{"title":"Crew registered","at":"2027-01-15T08:00:00Z","reason":null,"dice":[],"sides":[],"entered":0,"debt":14,"outlaw":9,"events":[{"type":"seated","person":"7a024204f7c1bd87","seat":"warden","character":null}],"imported":false}]}',NULL,NULL,NULL);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',2,1456074443980800039,'7a024204f7c1bd87','{"format":1,"log":[{"title":"Welcome aboard","at":"2027-01-15T08:00:00Z","reason":null,"dice":[],"sides":[],"entered":0,"debt":14,"outlaw":9,"events":[{"type":"seated","person":"8133287637ebdcd9","seat":"player","character":null}],"imported":false}]}',NULL,NULL,NULL);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',3,1456074443980800041,'7a024204f7c1bd87','{"format":1,"log":[{"title":"Character added","at":"2027-01-15T08:00:00Z","reason":null,"dice":[],"sides":[],"entered":0,"debt":14,"outlaw":9,"events":[{"type":"added","id":"4f65d4d9259f4329","label":"Vasquez (Stress 9, minimum 2)"},{"type":"seated","person":"8133287637ebdcd9","seat":"player","character":"Vasquez"}],"imported":false}]}',3,NULL,'{"format":1,"crew":{"name":"Tin Widow","debt":14,"outlaw":9,"creditor":"Halcyon Mutual","purse":0,"conditions":[],"characters":[],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"leave":null,"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true},"table_edits":[]}}');
INSERT INTO "ledger" VALUES('6baa9455e3e70682',4,1456074443980800050,'7a024204f7c1bd87','{"format":1,"log":[{"title":"House rules changed","at":"2027-01-15T08:00:00Z","reason":null,"dice":[],"sides":[],"entered":0,"debt":14,"outlaw":9,"events":[{"type":"changed","subject":null,"field":"leave_cost","before":1,"after":2},{"type":"changed","subject":null,"field":"stress_floors","before":[2,3,4,5,6],"after":[3,3,4,5,6]}],"imported":false}]}',NULL,NULL,NULL);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',5,1456074443980800053,'7a024204f7c1bd87','{"format":1,"log":[{"title":"Table edited","at":"2027-01-15T08:00:00Z","reason":null,"dice":[],"sides":[],"entered":0,"debt":14,"outlaw":9,"events":[{"type":"drawn","track":"debt","name":"Audit","text":"We counted.","effect":"behest","rerolled":null},{"type":"added","id":"row","label":"House row on the Debt table at 5: Audit"}],"imported":false}]}',NULL,NULL,NULL);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',6,1456074443980800055,'7a024204f7c1bd87','{"format":1,"log":[{"title":"Debt Check","at":"2027-01-15T08:00:00Z","reason":null,"dice":[5,19],"sides":[20,20],"entered":2,"debt":14,"outlaw":9,"events":[{"type":"checked","track":"debt","score":14,"faces":[5,19],"kept":5,"edge":"disadvantage"},{"type":"drawn","track":"debt","name":"Audit","text":"We counted.","effect":"behest","rerolled":null},{"type":"added","id":"af19922ad9b8a714","label":"Job: Audit (worth 1)"}],"imported":false}]}',6,3,'{"format":1,"crew":{"name":"Tin Widow","debt":14,"outlaw":9,"creditor":"Halcyon Mutual","purse":0,"conditions":[],"characters":[{"id":"4f65d4d9259f4329","name":"Vasquez","stress":9,"min_stress":2,"credits":0,"vouchers":0,"away":false}],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"leave":null,"house_rules":{"leave_cost":2,"leave_checks_twice":false,"stress_floors":[3,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true},"table_edits":[{"table":"debt","roll":5,"name":"Audit","text":"We counted.","effect":"behest"}]}}');
INSERT INTO "ledger" VALUES('38c1962e9148624f',7,1456074443980800063,'d4713d60c8a70639','{"format":1,"log":[{"title":"Crew imported","at":"2027-01-15T08:00:00Z","reason":null,"dice":[],"sides":[],"entered":0,"debt":14,"outlaw":9,"events":[{"type":"seated","person":"d4713d60c8a70639","seat":"warden","character":null}],"imported":false}]}',NULL,NULL,NULL);
INSERT INTO "ledger" VALUES('38c1962e9148624f',1,NULL,NULL,'{"format":1,"log":[{"title":"Crew registered","at":"2027-01-15T08:00:00Z","reason":null,"dice":[],"sides":[],"entered":0,"debt":14,"outlaw":9,"events":[{"type":"seated","person":"7a024204f7c1bd87","seat":"warden","character":null}],"imported":true}]}',NULL,NULL,NULL);
INSERT INTO "ledger" VALUES('38c1962e9148624f',2,NULL,NULL,'{"format":1,"log":[{"title":"Welcome aboard","at":"2027-01-15T08:00:00Z","reason":null,"dice":[],"sides":[],"entered":0,"debt":14,"outlaw":9,"events":[{"type":"seated","person":"8133287637ebdcd9","seat":"player","character":null}],"imported":true}]}',NULL,NULL,NULL);
INSERT INTO "ledger" VALUES('38c1962e9148624f',3,NULL,NULL,'{"format":1,"log":[{"title":"Character added","at":"2027-01-15T08:00:00Z","reason":null,"dice":[],"sides":[],"entered":0,"debt":14,"outlaw":9,"events":[{"type":"added","id":"4f65d4d9259f4329","label":"Vasquez (Stress 9, minimum 2)"},{"type":"seated","person":"8133287637ebdcd9","seat":"player","character":"Vasquez"}],"imported":true}]}',NULL,NULL,NULL);
INSERT INTO "ledger" VALUES('38c1962e9148624f',4,NULL,NULL,'{"format":1,"log":[{"title":"House rules changed","at":"2027-01-15T08:00:00Z","reason":null,"dice":[],"sides":[],"entered":0,"debt":14,"outlaw":9,"events":[{"type":"changed","subject":null,"field":"leave_cost","before":1,"after":2},{"type":"changed","subject":null,"field":"stress_floors","before":[2,3,4,5,6],"after":[3,3,4,5,6]}],"imported":true}]}',NULL,NULL,NULL);
INSERT INTO "ledger" VALUES('38c1962e9148624f',5,NULL,NULL,'{"format":1,"log":[{"title":"Table edited","at":"2027-01-15T08:00:00Z","reason":null,"dice":[],"sides":[],"entered":0,"debt":14,"outlaw":9,"events":[{"type":"drawn","track":"debt","name":"Audit","text":"We counted.","effect":"behest","rerolled":null},{"type":"added","id":"row","label":"House row on the Debt table at 5: Audit"}],"imported":true}]}',NULL,NULL,NULL);
INSERT INTO "ledger" VALUES('38c1962e9148624f',6,NULL,NULL,'{"format":1,"log":[{"title":"Debt Check","at":"2027-01-15T08:00:00Z","reason":null,"dice":[5,19],"sides":[20,20],"entered":2,"debt":14,"outlaw":9,"events":[{"type":"checked","track":"debt","score":14,"faces":[5,19],"kept":5,"edge":"disadvantage"},{"type":"drawn","track":"debt","name":"Audit","text":"We counted.","effect":"behest","rerolled":null},{"type":"added","id":"af19922ad9b8a714","label":"Job: Audit (worth 1)"}],"imported":true}]}',NULL,NULL,NULL);
INSERT INTO "ledger" VALUES('38c1962e9148624f',8,1456074443980800065,'d4713d60c8a70639','{"format":1,"log":[{"title":"Crew retired","at":"2027-01-15T08:00:00Z","reason":null,"dice":[],"sides":[],"entered":0,"debt":14,"outlaw":9,"events":[{"type":"remarked","remark":"retired"}],"imported":false}]}',NULL,NULL,NULL);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',7,1456074443980800067,'7a024204f7c1bd87','{"format":1,"log":[{"title":"Debt reduced","at":"2027-01-15T08:00:00Z","reason":null,"dice":[],"sides":[],"entered":0,"debt":13,"outlaw":9,"events":[{"type":"changed","subject":null,"field":"debt","before":14,"after":13}],"imported":false}]}',7,6,'{"format":1,"crew":{"name":"Tin Widow","debt":14,"outlaw":9,"creditor":"Halcyon Mutual","purse":0,"conditions":[],"characters":[{"id":"4f65d4d9259f4329","name":"Vasquez","stress":9,"min_stress":2,"credits":0,"vouchers":0,"away":false}],"contractors":[],"jobs":[{"id":"af19922ad9b8a714","title":"Audit","worth":1,"for_creditor":true}],"fines":[],"rewards":[],"matters":[],"leave":null,"house_rules":{"leave_cost":2,"leave_checks_twice":false,"stress_floors":[3,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true},"table_edits":[{"table":"debt","roll":5,"name":"Audit","text":"We counted.","effect":"behest"}]}}');
INSERT INTO "ledger" VALUES('6baa9455e3e70682',8,1456074443980800069,'7a024204f7c1bd87','{"format":1,"log":[{"title":"Undo","at":"2027-01-15T08:00:00Z","reason":null,"dice":[],"sides":[],"entered":0,"debt":14,"outlaw":9,"events":[{"type":"rewound","direction":"undo","number":7,"title":"Debt reduced"},{"type":"changed","subject":null,"field":"debt","before":13,"after":14}],"imported":false}]}',7,NULL,'{"format":1,"crew":{"name":"Tin Widow","debt":13,"outlaw":9,"creditor":"Halcyon Mutual","purse":0,"conditions":[],"characters":[{"id":"4f65d4d9259f4329","name":"Vasquez","stress":9,"min_stress":2,"credits":0,"vouchers":0,"away":false}],"contractors":[],"jobs":[{"id":"af19922ad9b8a714","title":"Audit","worth":1,"for_creditor":true}],"fines":[],"rewards":[],"matters":[],"leave":null,"house_rules":{"leave_cost":2,"leave_checks_twice":false,"stress_floors":[3,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true},"table_edits":[{"table":"debt","roll":5,"name":"Audit","text":"We counted.","effect":"behest"}]}}');
CREATE TABLE members (
	crew_id TEXT NOT NULL, 
	person_id TEXT NOT NULL, 
	warden BOOLEAN NOT NULL, 
	CONSTRAINT pk_members PRIMARY KEY (crew_id, person_id), 
	CONSTRAINT fk_members_crew_id FOREIGN KEY(crew_id) REFERENCES crews (id) ON DELETE CASCADE, 
	CONSTRAINT fk_members_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
INSERT INTO "members" VALUES('6baa9455e3e70682','7a024204f7c1bd87',1);
INSERT INTO "members" VALUES('6baa9455e3e70682','8133287637ebdcd9',0);
INSERT INTO "members" VALUES('38c1962e9148624f','d4713d60c8a70639',1);
CREATE TABLE offers (
	id TEXT NOT NULL, 
	crew_id TEXT NOT NULL, 
	person_id TEXT, 
	revision INTEGER NOT NULL, 
	expires_at DOUBLE NOT NULL, 
	document TEXT NOT NULL, 
	CONSTRAINT pk_offers PRIMARY KEY (id), 
	CONSTRAINT fk_offers_crew_id FOREIGN KEY(crew_id) REFERENCES crews (id) ON DELETE CASCADE, 
	CONSTRAINT fk_offers_person_id FOREIGN KEY(person_id) REFERENCES people (id) ON DELETE CASCADE
);
INSERT INTO "offers" VALUES('19c78df48f4ff31e','6baa9455e3e70682','7a024204f7c1bd87',6,1800604800.0,'{"action": "Check", "arguments": {"track": "debt", "edge": null}, "reason": null, "entered": [], "replayed": [16]}');
CREATE TABLE people (
	id TEXT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	CONSTRAINT pk_people PRIMARY KEY (id), 
	CONSTRAINT uq_people_guild_id_user_id UNIQUE (guild_id, user_id)
);
INSERT INTO "people" VALUES('d4713d60c8a70639',1456074443980800028,1456074443980800033,'Admin');
INSERT INTO "people" VALUES('7a024204f7c1bd87',1456074443980800028,1456074443980800034,'Warden');
INSERT INTO "people" VALUES('8133287637ebdcd9',1456074443980800028,1456074443980800035,'Player');
CREATE TABLE servers (
	guild_id BIGINT NOT NULL, 
	warden_role_id BIGINT, 
	CONSTRAINT pk_servers PRIMARY KEY (guild_id)
);
INSERT INTO "servers" VALUES(1456074443980800028,1456074443980800043);
CREATE INDEX ix_crews_guild_id_channel_id ON crews (guild_id, channel_id);
CREATE INDEX ix_members_person_id ON members (person_id);
CREATE INDEX ix_offers_person_id ON offers (person_id);
CREATE INDEX ix_offers_crew_id ON offers (crew_id);
COMMIT;
