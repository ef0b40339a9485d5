/* Each user tests the lock and then takes it, so both can get in. */
bool taken;
byte inside;

active [2] proctype User() {
  !taken;
  taken = true;
  inside++;
  assert(inside == 1);
  inside--;
  taken = false
}
