from hanrei.cli import main

raise SystemExit(main())
