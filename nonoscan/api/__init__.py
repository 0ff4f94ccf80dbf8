"""What the commands do, as functions. Each module joins the layers below for one job."""
