"""ilinucb-plus: ILinUCB with one model for all skills, a memory of queries, and a learned gap."""
