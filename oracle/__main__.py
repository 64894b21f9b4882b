from oracle.cli.main import main

raise SystemExit(main())
