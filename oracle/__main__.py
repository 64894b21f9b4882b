from oracle.frontends.cli.main import main

raise SystemExit(main())
