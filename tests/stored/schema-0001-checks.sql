BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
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
INSERT INTO "crews" VALUES('6baa9455e3e70682',1456074443980800013,'Tin Widow','tinwidow',1456074443980800016,NULL,0,18,9,10,8,10,1800000000.0,1800000000.0,'{}','{"format":1,"crew":{"name":"Tin Widow","debt":18,"outlaw":9,"creditor":"Halcyon Mutual","purse":0,"conditions":[{"id":"af19922ad9b8a714","kind":"lockout","note":null},{"id":"42af9fc385776e9a","kind":"frozen","note":null}],"characters":[],"contractors":[],"jobs":[{"id":"8f4ff31e78de5857","title":"Opportunity","worth":2,"for_creditor":true}],"fines":[{"id":"03983ca8ea7e9d49","amount":3500,"pay_now":false}],"rewards":[],"matters":[{"id":"4f65d4d9259f4329","kind":"consolidation","amount":0,"contractors":[],"note":null},{"id":"6f25e2a25a921187","kind":"nepotism","amount":0,"contractors":[],"note":null},{"id":"d71037d1b83e90ec","kind":"bribe","amount":2000,"contractors":[],"note":null}],"leave":null,"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true},"table_edits":[]}}');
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
INSERT INTO "ledger" VALUES('6baa9455e3e70682',1,1456074443980800022,'d4713d60c8a70639','{"format":1,"log":[{"title":"Crew registered","at":"2027-01-15T08:00:00Z","reason":null,"dice":[],"sides":[],"entered":0,"debt":17,"outlaw":9,"events":[{"type":"seated","person":"7a024204f7c1bd87","seat":"warden","character":null}],"imported":false}]}',NULL,NULL,NULL);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',2,1456074443980800024,'7a024204f7c1bd87','{"format":1,"log":[{"title":"Welcome aboard","at":"2027-01-15T08:00:00Z","reason":null,"dice":[],"sides":[],"entered":0,"debt":17,"outlaw":9,"events":[{"type":"seated","person":"8133287637ebdcd9","seat":"player","character":null}],"imported":false}]}',NULL,NULL,NULL);
INSERT INTO "ledger" VALUES('6baa9455e3e70682',3,1456074443980800026,'7a024204f7c1bd87','{"format":1,"log":[{"title":"Debt added","at":"2027-01-15T08:00:00Z","reason":"New drive","dice":[18,17],"sides":[20,20],"entered":2,"debt":18,"outlaw":9,"events":[{"type":"checked","track":"debt","score":18,"faces":[18],"kept":18,"edge":null},{"type":"drawn","track":"debt","name":"Consolidation","text":"Your account has been sold as part of a lot. Its new owners have some ideas.","effect":"consolidation","rerolled":null},{"type":"drawn","track":"debt","name":"Lockout","text":"Your docking privileges have been withdrawn. The port wishes you a pleasant orbit.","effect":"lockout","rerolled":17},{"type":"changed","subject":null,"field":"debt","before":17,"after":18},{"type":"added","id":"4f65d4d9259f4329","label":"Consolidation: a creditor to name"},{"type":"added","id":"af19922ad9b8a714","label":"Lockout"}],"imported":false}]}',3,NULL,'{"format":1,"crew":{"name":"Tin Widow","debt":17,"outlaw":9,"creditor":"Halcyon Mutual","purse":0,"conditions":[],"characters":[],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[],"leave":null,"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true},"table_edits":[]}}');
INSERT INTO "ledger" VALUES('6baa9455e3e70682',4,1456074443980800028,'7a024204f7c1bd87','{"format":1,"log":[{"title":"Debt Check","at":"2027-01-15T08:00:00Z","reason":null,"dice":[2],"sides":[20],"entered":1,"debt":18,"outlaw":9,"events":[{"type":"checked","track":"debt","score":18,"faces":[2],"kept":2,"edge":null},{"type":"drawn","track":"debt","name":"Opportunity","text":"Your account has been selected for an assignment that our salaried staff have declined.","effect":"opportunity","rerolled":null},{"type":"added","id":"8f4ff31e78de5857","label":"Job: Opportunity (worth 2)"}],"imported":false}]}',4,3,'{"format":1,"crew":{"name":"Tin Widow","debt":18,"outlaw":9,"creditor":"Halcyon Mutual","purse":0,"conditions":[{"id":"af19922ad9b8a714","kind":"lockout","note":null}],"characters":[],"contractors":[],"jobs":[],"fines":[],"rewards":[],"matters":[{"id":"4f65d4d9259f4329","kind":"consolidation","amount":0,"contractors":[],"note":null}],"leave":null,"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true},"table_edits":[]}}');
INSERT INTO "ledger" VALUES('6baa9455e3e70682',5,1456074443980800030,'7a024204f7c1bd87','{"format":1,"log":[{"title":"Debt Check","at":"2027-01-15T08:00:00Z","reason":null,"dice":[6],"sides":[20],"entered":1,"debt":18,"outlaw":9,"events":[{"type":"checked","track":"debt","score":18,"faces":[6],"kept":6,"edge":null},{"type":"drawn","track":"debt","name":"Nepotism","text":"A director''s relative is seeking field experience. Thank you for volunteering.","effect":"nepotism","rerolled":null},{"type":"added","id":"6f25e2a25a921187","label":"Nepotism: a contractor to name"}],"imported":false}]}',5,4,'{"format":1,"crew":{"name":"Tin Widow","debt":18,"outlaw":9,"creditor":"Halcyon Mutual","purse":0,"conditions":[{"id":"af19922ad9b8a714","kind":"lockout","note":null}],"characters":[],"contractors":[],"jobs":[{"id":"8f4ff31e78de5857","title":"Opportunity","worth":2,"for_creditor":true}],"fines":[],"rewards":[],"matters":[{"id":"4f65d4d9259f4329","kind":"consolidation","amount":0,"contractors":[],"note":null}],"leave":null,"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true},"table_edits":[]}}');
INSERT INTO "ledger" VALUES('6baa9455e3e70682',6,1456074443980800032,'7a024204f7c1bd87','{"format":1,"log":[{"title":"Debt Check","at":"2027-01-15T08:00:00Z","reason":null,"dice":[12],"sides":[20],"entered":1,"debt":18,"outlaw":9,"events":[{"type":"checked","track":"debt","score":18,"faces":[12],"kept":12,"edge":null},{"type":"drawn","track":"debt","name":"Frozen","text":"We noticed unusual activity on your account: you were using it. This has been corrected.","effect":"frozen","rerolled":null},{"type":"added","id":"42af9fc385776e9a","label":"Frozen"}],"imported":false}]}',6,5,'{"format":1,"crew":{"name":"Tin Widow","debt":18,"outlaw":9,"creditor":"Halcyon Mutual","purse":0,"conditions":[{"id":"af19922ad9b8a714","kind":"lockout","note":null}],"characters":[],"contractors":[],"jobs":[{"id":"8f4ff31e78de5857","title":"Opportunity","worth":2,"for_creditor":true}],"fines":[],"rewards":[],"matters":[{"id":"4f65d4d9259f4329","kind":"consolidation","amount":0,"contractors":[],"note":null},{"id":"6f25e2a25a921187","kind":"nepotism","amount":0,"contractors":[],"note":null}],"leave":null,"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true},"table_edits":[]}}');
INSERT INTO "ledger" VALUES('6baa9455e3e70682',7,1456074443980800034,'7a024204f7c1bd87','{"format":1,"log":[{"title":"Outlaw Check","at":"2027-01-15T08:00:00Z","reason":null,"dice":[3,7],"sides":[20,10],"entered":2,"debt":18,"outlaw":9,"events":[{"type":"checked","track":"outlaw","score":9,"faces":[3],"kept":3,"edge":null},{"type":"drawn","track":"outlaw","name":"Fine","text":"There is an irregularity in your papers. It can be made regular at this window.","effect":"fine","rerolled":null},{"type":"priced","face":7,"amount":3500},{"type":"added","id":"03983ca8ea7e9d49","label":"Fine of 3,500cr"}],"imported":false}]}',7,6,'{"format":1,"crew":{"name":"Tin Widow","debt":18,"outlaw":9,"creditor":"Halcyon Mutual","purse":0,"conditions":[{"id":"af19922ad9b8a714","kind":"lockout","note":null},{"id":"42af9fc385776e9a","kind":"frozen","note":null}],"characters":[],"contractors":[],"jobs":[{"id":"8f4ff31e78de5857","title":"Opportunity","worth":2,"for_creditor":true}],"fines":[],"rewards":[],"matters":[{"id":"4f65d4d9259f4329","kind":"consolidation","amount":0,"contractors":[],"note":null},{"id":"6f25e2a25a921187","kind":"nepotism","amount":0,"contractors":[],"note":null}],"leave":null,"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true},"table_edits":[]}}');
INSERT INTO "ledger" VALUES('6baa9455e3e70682',8,1456074443980800036,'7a024204f7c1bd87','{"format":1,"log":[{"title":"Outlaw Check","at":"2027-01-15T08:00:00Z","reason":null,"dice":[6,4],"sides":[20,10],"entered":2,"debt":18,"outlaw":9,"events":[{"type":"checked","track":"outlaw","score":9,"faces":[6],"kept":6,"edge":null},{"type":"drawn","track":"outlaw","name":"Bribe","text":"My screen shows a warrant. It is an old screen, and has been known to go blank.","effect":"bribe","rerolled":null},{"type":"priced","face":4,"amount":2000},{"type":"added","id":"d71037d1b83e90ec","label":"Bribe of 2,000cr"},{"type":"changed","subject":"Fine of 3,500cr","field":"pay_now","before":true,"after":false}],"imported":false}]}',8,7,'{"format":1,"crew":{"name":"Tin Widow","debt":18,"outlaw":9,"creditor":"Halcyon Mutual","purse":0,"conditions":[{"id":"af19922ad9b8a714","kind":"lockout","note":null},{"id":"42af9fc385776e9a","kind":"frozen","note":null}],"characters":[],"contractors":[],"jobs":[{"id":"8f4ff31e78de5857","title":"Opportunity","worth":2,"for_creditor":true}],"fines":[{"id":"03983ca8ea7e9d49","amount":3500,"pay_now":true}],"rewards":[],"matters":[{"id":"4f65d4d9259f4329","kind":"consolidation","amount":0,"contractors":[],"note":null},{"id":"6f25e2a25a921187","kind":"nepotism","amount":0,"contractors":[],"note":null}],"leave":null,"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true},"table_edits":[]}}');
INSERT INTO "ledger" VALUES('6baa9455e3e70682',9,1456074443980800038,'7a024204f7c1bd87','{"format":1,"log":[{"title":"Debt reduced","at":"2027-01-15T08:00:00Z","reason":null,"dice":[],"sides":[],"entered":0,"debt":17,"outlaw":9,"events":[{"type":"changed","subject":null,"field":"debt","before":18,"after":17},{"type":"removed","label":"Frozen"}],"imported":false}]}',9,8,'{"format":1,"crew":{"name":"Tin Widow","debt":18,"outlaw":9,"creditor":"Halcyon Mutual","purse":0,"conditions":[{"id":"af19922ad9b8a714","kind":"lockout","note":null},{"id":"42af9fc385776e9a","kind":"frozen","note":null}],"characters":[],"contractors":[],"jobs":[{"id":"8f4ff31e78de5857","title":"Opportunity","worth":2,"for_creditor":true}],"fines":[{"id":"03983ca8ea7e9d49","amount":3500,"pay_now":false}],"rewards":[],"matters":[{"id":"4f65d4d9259f4329","kind":"consolidation","amount":0,"contractors":[],"note":null},{"id":"6f25e2a25a921187","kind":"nepotism","amount":0,"contractors":[],"note":null},{"id":"d71037d1b83e90ec","kind":"bribe","amount":2000,"contractors":[],"note":null}],"leave":null,"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true},"table_edits":[]}}');
INSERT INTO "ledger" VALUES('6baa9455e3e70682',10,1456074443980800040,'7a024204f7c1bd87','{"format":1,"log":[{"title":"Undo","at":"2027-01-15T08:00:00Z","reason":null,"dice":[],"sides":[],"entered":0,"debt":18,"outlaw":9,"events":[{"type":"rewound","direction":"undo","number":9,"title":"Debt reduced"},{"type":"changed","subject":null,"field":"debt","before":17,"after":18},{"type":"added","id":"42af9fc385776e9a","label":"Frozen"}],"imported":false}]}',9,NULL,'{"format":1,"crew":{"name":"Tin Widow","debt":17,"outlaw":9,"creditor":"Halcyon Mutual","purse":0,"conditions":[{"id":"af19922ad9b8a714","kind":"lockout","note":null}],"characters":[],"contractors":[],"jobs":[{"id":"8f4ff31e78de5857","title":"Opportunity","worth":2,"for_creditor":true}],"fines":[{"id":"03983ca8ea7e9d49","amount":3500,"pay_now":false}],"rewards":[],"matters":[{"id":"4f65d4d9259f4329","kind":"consolidation","amount":0,"contractors":[],"note":null},{"id":"6f25e2a25a921187","kind":"nepotism","amount":0,"contractors":[],"note":null},{"id":"d71037d1b83e90ec","kind":"bribe","amount":2000,"contractors":[],"note":null}],"leave":null,"house_rules":{"leave_cost":1,"leave_checks_twice":false,"stress_floors":[2,3,4,5,6],"track_credits":true,"players_enter_dice":false,"borrowing":true},"table_edits":[]}}');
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
INSERT INTO "offers" VALUES('a0116be5ab0c1681','6baa9455e3e70682','7a024204f7c1bd87',10,1800604800.0,'{"action": "AddDebt", "arguments": {"amount": 2, "force": false}, "reason": null, "entered": [], "replayed": []}');
CREATE TABLE people (
	id TEXT NOT NULL, 
	guild_id BIGINT NOT NULL, 
	user_id BIGINT NOT NULL, 
	name TEXT NOT NULL, 
	CONSTRAINT pk_people PRIMARY KEY (id), 
	CONSTRAINT uq_people_guild_id_user_id UNIQUE (guild_id, user_id)
);
INSERT INTO "people" VALUES('d4713d60c8a70639',1456074443980800013,1456074443980800018,'Admin');
INSERT INTO "people" VALUES('7a024204f7c1bd87',1456074443980800013,1456074443980800019,'Warden');
INSERT INTO "people" VALUES('8133287637ebdcd9',1456074443980800013,1456074443980800020,'Player');
CREATE INDEX ix_crews_guild_id_channel_id ON crews (guild_id, channel_id);
CREATE INDEX ix_members_person_id ON members (person_id);
CREATE INDEX ix_offers_person_id ON offers (person_id);
CREATE INDEX ix_offers_crew_id ON offers (crew_id);
COMMIT;
